package io.duewheel.text;

import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.Limit;
import io.duewheel.Outcome;
import io.duewheel.Page;
import io.duewheel.QueueStats;
import io.duewheel.Retention;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.Scope;
import io.duewheel.Tally;
import io.duewheel.Why;
import io.duewheel.WorkerInfo;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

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

  /**
   * {@code {queues, pauses}}, each queue with its counts. {@code lowerBounds} names those that hit
   * a cap.
   */
  public static Body stats(List<QueueStats> queues, List<Scope> pauses) {
    return new Body()
        .with("queues", queues.stream().map(Bodies::queue).toList())
        .with("pauses", pauses.stream().map(scope -> pause(scope, true)).toList());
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

  /** {@code {queue, type, paused}}, where null stands for every queue or type. */
  public static Body pause(Scope scope, boolean paused) {
    return new Body()
        .with("queue", scope.queue())
        .with("type", scope.type())
        .with("paused", paused);
  }

  /** {@code {queue, type, perGroup}}. */
  public static Body scope(Scope scope) {
    return new Body()
        .with("queue", scope.queue())
        .with("type", scope.type())
        .with("perGroup", scope.perGroup());
  }

  /** A scope with its {@code rate}, such as {@code "100/m"}, and its {@code concurrency}. */
  public static Body limit(Limit limit) {
    return scope(limit.scope())
        .with("rate", Objects.toString(limit.rate(), null))
        .with("concurrency", limit.concurrency());
  }

  /** {@code {limits}}. */
  public static Body limits(List<Limit> limits) {
    return new Body().with("limits", limits.stream().map(Bodies::limit).toList());
  }

  /** {@code {queue, ordered}}. */
  public static Body groupOrder(String queue, boolean ordered) {
    return new Body().with("queue", queue).with("ordered", ordered);
  }

  /** {@code {groups: [{queue, group, blocker}], more, unorderedQueues}}. */
  public static Body groups(List<Job> blockers, boolean more, List<String> unorderedQueues) {
    return new Body()
        .with("groups", blockers.stream().map(Bodies::blockedGroup).toList())
        .with("more", more)
        .with("unorderedQueues", unorderedQueues);
  }

  private static Body blockedGroup(Job blocker) {
    return new Body()
        .with("queue", blocker.queue())
        .with("group", blocker.group())
        .with("blocker", job(blocker));
  }

  /** One schedule. An option that its job leaves to the worker is null. */
  public static Body schedule(ScheduleStatus status) {
    Schedule schedule = status.schedule();
    return new Body()
        .with("name", schedule.name())
        .with("cron", Objects.toString(schedule.cron(), null))
        .with("every", schedule.every())
        .with("zone", Times.format(schedule.zone()))
        .with("missed", schedule.missed())
        .with("overlap", schedule.overlap())
        .with("job", scheduledJob(schedule.job()))
        .with("paused", status.paused())
        .with("nextTick", status.nextTick())
        .with("lastTick", status.lastTick())
        .with("lastJob", status.lastJob());
  }

  private static Body scheduledJob(JobRequest job) {
    JobOptions options = job.options();
    Backoff backoff = options.backoff();
    return new Body()
        .with("type", job.type().name())
        .with("payload", job.payload())
        .with("queue", job.type().queue())
        .with("key", job.key())
        .with("onConflict", job.onConflict())
        .with("keepKeyFor", options.keepKeyFor())
        .with("group", job.group())
        .with("priority", options.priority())
        .with("maxAttempts", options.maxAttempts())
        .with(
            "backoff",
            backoff == null
                ? null
                : new Body().with("first", backoff.first()).with("cap", backoff.cap()))
        .with("timeout", options.timeout());
  }

  /** {@code {schedules}}. */
  public static Body schedules(List<ScheduleStatus> schedules) {
    return new Body().with("schedules", schedules.stream().map(Bodies::schedule).toList());
  }

  /** {@code {firings}}. */
  public static Body firings(List<Instant> firings) {
    return new Body().with("firings", firings);
  }

  /** {@code {reason, sentence, blocker}}. */
  public static Body why(Why why) {
    return new Body()
        .with("reason", why.reason())
        .with("sentence", why.sentence())
        .with("blocker", why.blocker());
  }

  /** {@code {workers}}. In {@code handles}, null stands for any queue or type. */
  public static Body workers(List<WorkerInfo> workers) {
    return new Body().with("workers", workers.stream().map(Bodies::worker).toList());
  }

  private static Body worker(WorkerInfo worker) {
    List<Body> handles =
        worker.handles().stream()
            .map(one -> new Body().with("queue", one.queue()).with("type", one.type()))
            .toList();
    return new Body()
        .with("name", worker.name())
        .with("handles", handles)
        .with("concurrency", worker.concurrency())
        .with("running", worker.running())
        .with("startedAt", worker.startedAt())
        .with("seenAt", worker.seenAt());
  }
}
