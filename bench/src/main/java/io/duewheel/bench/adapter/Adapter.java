package io.duewheel.bench.adapter;

import java.util.List;
import java.util.function.Consumer;

/** One system, connected to one database. Several threads may enqueue at once. */
public interface Adapter extends AutoCloseable {
  /** Stores a job through the system's call for one job, and waits for the answer. */
  default void enqueue(Draft job) {
    enqueueAll(List.of(job));
  }

  void enqueueAll(List<Draft> jobs);

  void startWorker(Consumer<Payload> handler);

  /** How many unfinished jobs the store holds. */
  long unfinished();

  /** Whether the store has every outcome. Asked only after all handlers have returned. */
  default boolean isSettled() {
    return unfinished() == 0;
  }

  @Override
  void close();
}
