package io.duewheel.contract.model;

import io.duewheel.Enqueued;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.Scope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rules of the queue over a plain list. Time stands still: a delay is zero or outlasts the
 * test. States are derived, so a new reason to wait is one more line in {@link #isBlocked}.
 */
final class Model {
  private final List<ModelJob> jobs = new ArrayList<>();

  final Set<Scope> paused = new HashSet<>();
  final Map<Scope, Integer> concurrency = new HashMap<>();

  List<ModelJob> jobs() {
    return jobs;
  }

  List<ModelJob.View> views() {
    return jobs.stream().map(job -> job.view(state(job))).toList();
  }

  JobState state(ModelJob job) {
    if (job.end != null) {
      return job.end;
    }
    if (job.running) {
      return JobState.RUNNING;
    }
    if (isBlocked(job)) {
      return JobState.BLOCKED;
    }
    return job.due ? JobState.READY : JobState.SCHEDULED;
  }

  private boolean isBlocked(ModelJob job) {
    return withKeyOf(job.request).anyMatch(other -> other.running)
        || job.prerequisites.stream().anyMatch(other -> other.end != JobState.SUCCEEDED)
        || jobs.subList(0, jobs.indexOf(job)).stream()
            .anyMatch(
                earlier ->
                    job.group != null && job.group.equals(earlier.group) && !earlier.isOver());
  }

  /** The jobs of which a worker for this type may start any one now. */
  List<ModelJob> startable(JobType<?> handled) {
    return jobs.stream()
        .filter(job -> job.isIn(Scope.type(handled)) && state(job) == JobState.READY)
        .filter(job -> paused.stream().noneMatch(job::isIn))
        .filter(job -> concurrency.keySet().stream().filter(job::isIn).allMatch(this::hasRoom))
        .toList();
  }

  private boolean hasRoom(Scope scope) {
    return jobs.stream().filter(job -> job.running && job.isIn(scope)).count()
        < concurrency.get(scope);
  }

  /** Ends an operation. One pass is enough, since a dependent comes after its prerequisites. */
  void cancelOrphans() {
    for (ModelJob job : jobs) {
      if (job.prerequisites.stream().anyMatch(other -> other.end == JobState.CANCELLED)) {
        cancel(job);
      }
    }
  }

  Enqueued enqueue(JobRequest request, String idIfNew, List<String> after) {
    ModelJob holder = holder(request).orElse(null);
    if (holder != null && request.onConflict() == OnConflict.KEEP) {
      return new Enqueued(holder.id, false);
    }
    if (holder != null && !holder.running && holder.fits(request)) {
      holder.adopt(request);
      return new Enqueued(holder.id, false);
    }
    if (holder != null && holder.running) {
      holder.replaced = true;
    } else if (holder != null) {
      cancel(holder);
    }
    jobs.add(
        new ModelJob(
            idIfNew, request, jobs.stream().filter(job -> after.contains(job.id)).toList()));
    return new Enqueued(idIfNew, true);
  }

  void succeed(ModelJob job) {
    job.spent++;
    endAttempt(job, JobState.SUCCEEDED);
  }

  void fail(ModelJob job, boolean permanent) {
    job.spent++;
    if (permanent || job.spent >= job.option(JobOptions::maxAttempts)) {
      endAttempt(job, job.cancelling ? JobState.CANCELLED : JobState.DEAD);
    } else {
      waitFor(job, job.option(JobOptions::backoff).first());
    }
  }

  void waitFor(ModelJob job, Duration delay) {
    job.due = delay.isZero();
    endAttempt(job, job.cancelling || job.replaced ? JobState.CANCELLED : null);
  }

  private static void endAttempt(ModelJob job, JobState end) {
    job.end = end;
    job.running = false;
    job.replaced = false;
  }

  Outcome cancel(ModelJob job) {
    if (job.running) {
      job.cancelling = true;
      return Outcome.RUNNING;
    }
    if (job.isOver()) {
      return Outcome.FINISHED;
    }
    job.end = JobState.CANCELLED;
    return Outcome.CANCELLED;
  }

  /** Cancels every job that has or had a key. Empty if all of them had ended for good. */
  Optional<Outcome> cancelKeyOf(JobRequest request) {
    return withKeyOf(request).toList().stream()
        .map(this::cancel)
        .filter(outcome -> outcome != Outcome.FINISHED)
        .min(Comparator.naturalOrder());
  }

  Outcome delete(ModelJob job) {
    if (cancel(job) == Outcome.RUNNING) {
      return Outcome.RUNNING;
    }
    jobs.remove(job);
    return Outcome.DELETED;
  }

  Outcome reschedule(ModelJob job, Duration delay) {
    if (job.running || job.end != null) {
      return job.running ? Outcome.RUNNING : Outcome.FINISHED;
    }
    job.due = delay.isZero();
    return Outcome.RESCHEDULED;
  }

  /** The job whose hold on a key makes the retry of this one a refusal. */
  Optional<ModelJob> obstacleToRetry(ModelJob job) {
    return job.end != JobState.DEAD
        ? Optional.empty()
        : holder(job.request)
            .or(() -> withKeyOf(job.request).filter(other -> other.running).findAny());
  }

  Outcome retry(ModelJob job) {
    if (job.end == JobState.DEAD) {
      job.end = null;
      job.spent = 0;
    } else if (job.running || job.end != null) {
      return job.running ? Outcome.RUNNING : Outcome.FINISHED;
    } else if (job.spent == 0) {
      return Outcome.WAITING;
    }
    job.due = true;
    return Outcome.RETRIED;
  }

  private Optional<ModelJob> holder(JobRequest request) {
    return withKeyOf(request).filter(job -> job.end == null && !job.replaced).findAny();
  }

  private Stream<ModelJob> withKeyOf(JobRequest request) {
    return jobs.stream().filter(job -> job.hasKeyOf(request));
  }
}
