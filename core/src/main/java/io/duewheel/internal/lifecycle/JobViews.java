package io.duewheel.internal.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.Attempt;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.Json;
import io.duewheel.internal.codec.Micros;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.UUID;

/** Shows a stored job as the public API describes it. */
public final class JobViews {
  private JobViews() {}

  public static Job of(StoredJob job, long now) {
    Details details = Details.of(job);
    return new Job(
        job.id().toString(),
        job.lane().queue(),
        job.lane().type(),
        state(job, now),
        Json.parse(new String(job.payload(), UTF_8)),
        job.lane().priority(),
        details.key,
        details.group,
        details.after.stream().map(UUID::toString).toList(),
        details.schedule,
        details.scheduledFor(),
        Micros.toInstant(job.enqueuedAt()),
        Micros.toInstant(job.dueAt()),
        details.expiresAt == null ? null : Micros.toInstant(details.expiresAt),
        job.stage().isFinished() ? Micros.toInstant(job.at()) : null,
        details.spent + (job.stage() == Stage.RUNNING ? 1 : 0),
        details.maxAttempts(),
        details.result == null ? null : Json.parse(details.result),
        details.reason,
        details.runs.stream().map(JobViews::attempt).toList());
  }

  public static JobState state(StoredJob job, long now) {
    return switch (job.stage()) {
      case WAITING -> job.dueAt() <= now ? JobState.READY : JobState.SCHEDULED;
      case RUNNING -> JobState.RUNNING;
      case BLOCKED -> JobState.BLOCKED;
      case DEAD -> JobState.DEAD;
      case SUCCEEDED, NEEDED -> JobState.SUCCEEDED;
      case CANCELLED -> JobState.CANCELLED;
    };
  }

  private static Attempt attempt(Details.Run run) {
    return new Attempt(
        Micros.toInstant(run.startedAt()),
        Micros.toInstant(run.finishedAt()),
        run.worker(),
        run.error());
  }
}
