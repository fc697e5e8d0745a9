package io.duewheel.text;

import io.duewheel.Attempt;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.Page;
import io.duewheel.QueueStats;
import io.duewheel.Retention;
import io.duewheel.Tally;
import java.util.List;

/** The answers of the HTTP API, which are also what the command line prints with {@code --json}. */
public final class Bodies {
  /** The states in the order that a job meets them, which is how counts are shown. */
  public static final List<JobState> STATES =
      List.of(
          JobState.SCHEDULED,
          JobState.READY,
          JobState.BLOCKED,
          JobState.RUNNING,
          JobState.SUCCEEDED,
          JobState.DEAD,
          JobState.CANCELLED);

  private Bodies() {}

  /** One job. Every field is always there; one that does not apply is null. */
  public static Body job(Job job) {
    return new Body()
        .with("id", job.id())
        .with("queue", job.queue())
        .with("type", job.type())
        .with("state", job.state())
        .with("payload", job.payload())
        .with("priority", job.priority())
        .with("key", job.key())
        .with("group", job.group())
        .with("after", job.after())
        .with("schedule", job.schedule())
        .with("scheduledFor", job.scheduledFor())
        .with("enqueuedAt", job.enqueuedAt())
        .with("runAt", job.runAt())
        .with("expiresAt", job.expiresAt())
        .with("finishedAt", job.finishedAt())
        .with("attempt", job.attempt())
        .with("maxAttempts", job.maxAttempts())
        .with("result", job.result())
        .with("reason", job.reason())
        .with("attempts", job.attempts().stream().map(Bodies::attempt).toList());
  }

  private static Body attempt(Attempt attempt) {
    return new Body()
        .with("startedAt", attempt.startedAt())
        .with("finishedAt", attempt.finishedAt())
        .with("worker", attempt.worker())
        .with("error", attempt.error());
  }

  /** {@code {jobs, cursor}}. */
  public static Body page(Page page) {
    return new Body()
        .with("jobs", page.jobs().stream().map(Bodies::job).toList())
        .with("cursor", page.cursor());
  }

  /** {@code {queues}}, each with its counts. {@code lowerBounds} names those that hit a cap. */
  public static Body stats(List<QueueStats> queues) {
    return new Body().with("queues", queues.stream().map(Bodies::queue).toList());
  }

  private static Body queue(QueueStats queue) {
    Body body = new Body().with("name", queue.name());
    STATES.forEach(state -> body.with(Words.of(state), queue.count(state)));
    return body.with("oldestReadyAge", queue.oldestReadyAge())
        .with("paused", queue.paused())
        .with("lowerBounds", STATES.stream().filter(queue.lowerBounds()::contains).toList());
  }

  /** {@code {id, created}}. */
  public static Body enqueued(Enqueued enqueued) {
    return new Body().with("id", enqueued.id()).with("created", enqueued.created());
  }

  /** {@code {outcome}}. */
  public static Body outcome(Outcome outcome) {
    return new Body().with("outcome", outcome);
  }

  /** {@code {total, outcomes, refused}}, with a count for each outcome that occurred. */
  public static Body tally(Tally tally) {
    Body outcomes = new Body();
    for (Outcome outcome : Outcome.values()) {
      if (tally.count(outcome) > 0) {
        outcomes.with(Words.of(outcome), tally.count(outcome));
      }
    }
    return new Body()
        .with("total", tally.total())
        .with("outcomes", outcomes)
        .with("refused", tally.refused());
  }

  /** {@code {keepFor, newestPerQueue}}. */
  public static Body retention(Retention retention) {
    return new Body()
        .with("keepFor", retention.keepFor())
        .with("newestPerQueue", retention.newestPerQueue());
  }
}
