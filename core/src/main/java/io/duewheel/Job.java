package io.duewheel;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as it stood when it was read.
 *
 * @param after the ids of its prerequisites, up to the first 100
 * @param scheduledFor the tick for which {@code schedule} enqueued it
 * @param runAt when its current or next attempt is due, or its last one was
 * @param attempt how many of {@code maxAttempts} it has used, a running attempt included
 * @param reason why it was cancelled, or is being cancelled
 * @param attempts its ended attempts, oldest first; past 100, the first and the latest 99
 */
public record Job(
    String id,
    String queue,
    String type,
    JobState state,
    Json payload,
    int priority,
    @Nullable String key,
    @Nullable String group,
    List<String> after,
    @Nullable String schedule,
    @Nullable Instant scheduledFor,
    Instant enqueuedAt,
    Instant runAt,
    @Nullable Instant expiresAt,
    @Nullable Instant finishedAt,
    int attempt,
    int maxAttempts,
    @Nullable Json result,
    @Nullable String reason,
    List<Attempt> attempts) {

  /** The error of the latest attempt, if that failed. */
  public @Nullable String lastError() {
    return attempts.isEmpty() ? null : attempts.get(attempts.size() - 1).error();
  }
}
