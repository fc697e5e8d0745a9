package io.duewheel.internal.lifecycle;

import io.duewheel.JobState;
import io.duewheel.Why;
import io.duewheel.Why.Reason;
import io.duewheel.WorkerInfo;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.internal.limit.Usage;
import io.duewheel.internal.upkeep.Roster;
import io.duewheel.store.Lane;
import io.duewheel.store.Snapshot;
import io.duewheel.store.StoredJob;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Says in one sentence why a job is not running, and what would let it. */
public final class Explainer {
  /**
   * How far to look, up a group or down a list of prerequisites, for the job that is in the way.
   */
  private static final int MOST_LOOKED_AT = 200;

  private final Services services;

  public Explainer(Services services) {
    this.services = services;
  }

  public Optional<Why> why(UUID id) {
    Snapshot snapshot = services.store().read(List.of(id), List.of());
    return Optional.ofNullable(snapshot.jobs().get(id)).map(job -> why(job, snapshot.now()));
  }

  private Why why(StoredJob job, long now) {
    Details details = Details.of(job);
    return switch (JobViews.state(job, now)) {
      case RUNNING ->
          because(
              Reason.RUNNING,
              "A worker holds it, on a lease that lasts until %s unless renewed.",
              time(job.at()));
      case SUCCEEDED -> because(Reason.FINISHED, "It succeeded at %s.", time(job.at()));
      case CANCELLED ->
          because(Reason.FINISHED, "It was cancelled at %s (%s).", time(job.at()), details.reason);
      case DEAD ->
          because(
              Reason.DEAD,
              "It failed for good on attempt %s; retry it to run it again.",
              details.spent());
      case BLOCKED -> blocked(job, details);
      case SCHEDULED -> notDue(job, details);
      case READY -> ready(job.lane(), now);
    };
  }

  private static Why notDue(StoredJob job, Details details) {
    if (details.paced) {
      return because(
          Reason.LIMITED,
          "Its group has reached its rate limit; it asks again at %s, and a higher limit would let it run then.",
          time(job.dueAt()));
    }
    return details.spent() > 0
        ? because(
            Reason.NOT_DUE,
            "Attempt %s failed and the next is not due until %s; retry it to run it now.",
            details.spent(),
            time(job.dueAt()))
        : because(
            Reason.NOT_DUE,
            "It is not due until %s; reschedule it to run it sooner.",
            time(job.dueAt()));
  }

  private Why blocked(StoredJob job, Details details) {
    if (details.awaiting) {
      return awaitsPrerequisite(job);
    }
    if (details.previous != null) {
      return behindGroup(details.previous, details);
    }
    if (details.parked) {
      Rule rule = services.committer().run(Rules::read).forGroupsOf(job.lane().queue());
      return rule.concurrency() > 0
          ? because(
              Reason.LIMITED,
              "Its group has reached its limit of %s at once; it runs when one of those ends, or the limit is raised.",
              rule.concurrency())
          : because(
              Reason.BEHIND_GROUP,
              "It is in line behind other jobs of its group %s, which takes turns with other groups.",
              details.group());
    }
    UUID replaced = services.committer().run(draft -> Target.replacedBy(draft, job)).orElse(null);
    return replaced == null
        ? because(Reason.ABOUT_TO_RUN, "It has just been released.")
        : waitsFor(
            Reason.AWAITS_REPLACED_JOB,
            replaced,
            "It replaces job %s, and runs when that job's attempt ends.",
            replaced);
  }

  private Why awaitsPrerequisite(StoredJob job) {
    int remaining = services.committer().run(draft -> Prerequisites.remaining(draft, job.id()));
    String others = remaining > 1 ? " and " + (remaining - 1) + " more" : "";
    return Prerequisites.of(services.committer(), job)
        .limit(50L * MOST_LOOKED_AT)
        .filter(prerequisite -> prerequisite.state() != JobState.SUCCEEDED)
        .min(Comparator.comparing(prerequisite -> prerequisite.state() != JobState.DEAD))
        .map(
            first ->
                waitsFor(
                    Reason.AWAITS_PREREQUISITE,
                    first.id(),
                    "It is waiting for job %s (%s)%s to succeed%s.",
                    first.id(),
                    word(first.state()),
                    others,
                    first.state() == JobState.DEAD ? "; retry that job" : ""))
        .orElseGet(
            () ->
                because(
                    Reason.AWAITS_PREREQUISITE,
                    "It is waiting for %s of its prerequisites to succeed and release it.",
                    remaining));
  }

  private Why behindGroup(UUID previous, Details details) {
    UUID ahead = previous;
    for (int looked = 0; looked < MOST_LOOKED_AT; looked++) {
      Snapshot snapshot = services.store().read(List.of(ahead), List.of());
      StoredJob job = snapshot.jobs().get(ahead);
      if (job == null || job.stage().isOver()) {
        break;
      }
      UUID further = Details.of(job).previous;
      if (further == null) {
        JobState state = JobViews.state(job, snapshot.now());
        String remedy =
            state == JobState.DEAD
                ? "retry or cancel that job to let the group go on"
                : "it runs when the jobs ahead of it have ended";
        return waitsFor(
            Reason.BEHIND_GROUP,
            ahead,
            "It is behind job %s (%s), the first of its group %s; %s.",
            ahead,
            word(state),
            details.group(),
            remedy);
      }
      ahead = further;
    }
    return waitsFor(
        Reason.BEHIND_GROUP,
        previous,
        "It is behind job %s of its group %s, and runs when the jobs ahead of it have ended.",
        previous,
        details.group());
  }

  private Why ready(Lane lane, long now) {
    List<Rule> rules = services.committer().run(Rules::read).over(lane);
    for (Rule rule : rules) {
      if (rule.paused()) {
        return because(
            Reason.PAUSED, "The %s is paused; resume it to let the job run.", rule.scope());
      }
      if (rule.heldUntil() > now) {
        return because(
            Reason.PAUSED,
            "A handler has put the %s on hold until %s; resume it to end that sooner.",
            rule.scope(),
            time(rule.heldUntil()));
      }
    }
    List<WorkerInfo> workers =
        Roster.live(services.store(), now).stream()
            .filter(worker -> worker.takes(lane.queue(), lane.type()))
            .toList();
    if (workers.isEmpty()) {
      return because(
          Reason.NO_WORKER,
          "No live worker handles type %s in queue %s; start one that does.",
          lane.type(),
          lane.queue());
    }
    for (Rule rule : rules) {
      Optional<String> reached =
          rule.limits()
              ? services.committer().run(draft -> reached(draft, rule))
              : Optional.empty();
      if (reached.isPresent()) {
        return because(
            Reason.LIMITED,
            "The %s has reached its limit of %s; the job runs in its turn, or sooner if the limit is raised.",
            rule.scope(),
            reached.get());
      }
    }
    return workers.stream().allMatch(worker -> worker.running() >= worker.concurrency())
        ? because(
            Reason.WORKERS_BUSY,
            "All workers that handle it are busy (%s); it runs in its turn, or sooner with more of them.",
            workers.size())
        : because(
            Reason.ABOUT_TO_RUN, "Nothing holds it back: a worker will claim it in its turn.");
  }

  private static Optional<String> reached(Draft draft, Rule rule) {
    Usage usage = Usage.read(draft, rule.scope());
    if (rule.concurrency() > 0 && usage.permitsOut() >= rule.concurrency()) {
      return Optional.of(rule.concurrency() + " at once");
    }
    // A start that has just become possible does not mean that the limit holds nothing back.
    boolean spent = rule.hasRate() && usage.isPacing(rule.pacing(), draft.now());
    return spent ? rule.limit().map(limit -> String.valueOf(limit.rate())) : Optional.empty();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static Why because(Reason reason, String format, @Nullable Object... values) {
    return new Why(reason, String.format(Locale.ROOT, format, values), null);
  }

  private static Why waitsFor(
      Reason reason, Object blocker, String format, @Nullable Object... values) {
    return new Why(reason, because(reason, format, values).sentence(), blocker.toString());
  }

  private static String time(long micros) {
    return Micros.toInstant(micros).truncatedTo(ChronoUnit.MILLIS).toString();
  }

  private static String word(JobState state) {
    return state.name().toLowerCase(Locale.ROOT);
  }
}
