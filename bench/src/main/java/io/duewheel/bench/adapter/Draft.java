package io.duewheel.bench.adapter;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job to enqueue.
 *
 * @param kind which of the setup's types or queues it has, or {@link #BYSTANDER}
 * @param runAt null for at once
 * @param priority null for the system's default
 */
public record Draft(
    int kind, Payload payload, @Nullable Instant runAt, @Nullable Integer priority) {
  public static final int BYSTANDER = -1;

  Instant runAtOrNow() {
    return runAt == null ? Instant.now() : runAt;
  }
}
