package io.duewheel;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live worker, as it last reported.
 *
 * @param handles the jobs that it takes
 * @param running how many of its {@code concurrency} handlers were busy
 */
public record WorkerInfo(
    String name,
    List<Handled> handles,
    int concurrency,
    int running,
    Instant startedAt,
    Instant seenAt) {

  /** A queue and a type, where null stands for any. */
  public record Handled(@Nullable String queue, @Nullable String type) {}

  /** Whether it takes jobs of this type in this queue. */
  public boolean takes(String queue, String type) {
    return handles.stream()
        .anyMatch(
            one ->
                (one.queue() == null || one.queue().equals(queue))
                    && (one.type() == null || one.type().equals(type)));
  }
}
