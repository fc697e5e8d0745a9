package io.duewheel;

import java.time.Duration;

/** Claims due jobs and runs their handlers, on threads of its own, until it is closed. */
public interface Worker extends AutoCloseable {

  /** The name that this worker's attempts are recorded under. */
  String name();

  /**
   * Blocks until this worker has shut down. If the JVM is told to stop meanwhile (SIGTERM, Ctrl-C),
   * it shuts the worker down gracefully first.
   */
  void awaitShutdown();

  /**
   * Like {@link #awaitShutdown()}, but also shuts down once none of the jobs that this worker
   * handles is running anywhere, ready, or due within {@code horizon}.
   */
  void drain(Duration horizon);

  /**
   * Stops claiming, hands back the jobs that have not started, and waits for the running ones and
   * for their outcomes to be stored. See {@link WorkerBuilder#shutdownGrace}.
   */
  @Override
  void close();
}
