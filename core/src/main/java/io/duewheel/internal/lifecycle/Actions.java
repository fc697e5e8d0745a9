package io.duewheel.internal.lifecycle;

import io.duewheel.Action;
import io.duewheel.Due;
import io.duewheel.KeyTakenException;
import io.duewheel.Outcome;
import io.duewheel.internal.codec.Tokens;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One call's cancel, reschedule, retry or delete, applied to each job that the call reaches. */
public final class Actions {
  /** An outcome, or the refusal that stands in its place. */
  public record Result(Outcome outcome, @Nullable KeyTakenException refusal) {
    public Outcome orThrow() {
      if (refusal != null) {
        throw refusal;
      }
      return outcome;
    }
  }

  private static final String CANCELLED = "cancelled on request";

  private final Lifecycle lifecycle;
  private final Action action;
  private final long changeId = Tokens.next();

  public Actions(Lifecycle lifecycle, Action action) {
    this.lifecycle = lifecycle;
    this.action = action;
  }

  public Result apply(Draft draft, Target target) {
    if (target.id() != null) {
      return apply(draft, draft.job(target.id()));
    }
    target.keyNames().forEach(draft::expectRecord);
    Result foremost = is(Outcome.ABSENT);
    for (String name : target.keyNames()) {
      KeyState state = KeyState.read(draft, name);
      // The record is a condition, as it says which jobs to act on.
      state.write(draft, name);
      if (state.keeper != null) {
        foremost = foremost(foremost, is(Outcome.FINISHED));
      }
      Set<UUID> reached = reachedBy(state);
      draft.expectJobs(reached);
      for (UUID id : reached) {
        foremost = foremost(foremost, apply(draft, draft.job(id)));
      }
      forgetMissingHolder(draft, name);
    }
    return foremost;
  }

  public Result apply(Draft draft, @Nullable StoredJob job) {
    if (job == null) {
      return is(Outcome.ABSENT);
    }
    Details details = Details.of(job);
    boolean again = details.change == changeId;
    details.change = changeId;
    if (action instanceof Action.Reschedule reschedule) {
      return is(again ? Outcome.RESCHEDULED : reschedule(draft, job, details, reschedule.due()));
    }
    if (action instanceof Action.Retry) {
      return again ? is(Outcome.RETRIED) : retry(draft, job, details);
    }
    if (action instanceof Action.Delete) {
      return is(delete(draft, job, details));
    }
    return is(
        again && job.stage() == Stage.CANCELLED ? Outcome.CANCELLED : cancel(draft, job, details));
  }

  /** Whether the action does something to a job that a worker holds. */
  public boolean reachesRunningJobs() {
    return action instanceof Action.Cancel || action instanceof Action.Delete;
  }

  /** Whether this call has already changed the job. */
  public boolean hasTouched(StoredJob job) {
    return Details.of(job).change == changeId;
  }

  private Set<UUID> reachedBy(KeyState state) {
    Set<UUID> ids = new LinkedHashSet<>();
    if (reachesRunningJobs()) {
      ids.addAll(state.latestJobs());
      ids.addAll(state.dead);
    } else if (action instanceof Action.Retry && !state.dead.isEmpty()) {
      ids.add(state.dead.get(state.dead.size() - 1));
    } else {
      state.latestJobs().stream().limit(1).forEach(ids::add);
    }
    return ids;
  }

  /** Frees a key whose holder someone removed from the store by hand. */
  private static void forgetMissingHolder(Draft draft, String name) {
    KeyState state = KeyState.read(draft, name);
    if (state.holder != null && draft.job(state.holder) == null) {
      state.holder = null;
      state.write(draft, name);
    }
  }

  private Outcome cancel(Draft draft, StoredJob job, Details details) {
    if (job.stage().isOver()) {
      return Outcome.FINISHED;
    }
    details.reason = CANCELLED;
    if (job.stage() == Stage.RUNNING) {
      details.cancelling = true;
      Lifecycle.annotate(draft, job, details);
      return Outcome.RUNNING;
    }
    lifecycle.finish(draft, job, details, Stage.CANCELLED, draft.now());
    return Outcome.CANCELLED;
  }

  private Outcome delete(Draft draft, StoredJob job, Details details) {
    if (cancel(draft, job, details) == Outcome.RUNNING) {
      return Outcome.RUNNING;
    }
    Lifecycle.remove(draft, job, true);
    return Outcome.DELETED;
  }

  private static Outcome reschedule(Draft draft, StoredJob job, Details details, Due due) {
    if (job.stage() == Stage.RUNNING) {
      return Outcome.RUNNING;
    }
    if (job.stage().isFinished()) {
      return Outcome.FINISHED;
    }
    Lifecycle.postpone(draft, job, details, Lifecycle.dueAt(draft, due));
    return Outcome.RESCHEDULED;
  }

  private static Result retry(Draft draft, StoredJob job, Details details) {
    if (job.stage() == Stage.DEAD) {
      return revive(draft, job, details);
    }
    if (job.stage() == Stage.WAITING && details.spent > 0) {
      Lifecycle.place(draft, job, details, Stage.WAITING, Math.min(job.dueAt(), draft.now()));
      return is(Outcome.RETRIED);
    }
    return is(
        job.stage() == Stage.RUNNING
            ? Outcome.RUNNING
            : job.stage().isOver() ? Outcome.FINISHED : Outcome.WAITING);
  }

  private static Result revive(Draft draft, StoredJob job, Details details) {
    if (details.key != null) {
      String name = KeyState.name(job.lane(), details.key);
      KeyState state = KeyState.read(draft, name);
      UUID occupant = state.occupant();
      if (occupant != null && !occupant.equals(job.id())) {
        return new Result(
            Outcome.RUNNING, new KeyTakenException(job.id().toString(), occupant.toString()));
      }
      state.stopKeeping();
      state.dead.remove(job.id());
      state.holder = job.id();
      state.last = job.id().equals(state.last) ? null : state.last;
      state.write(draft, name);
    }
    if (details.expiresAt != null) {
      Expiry.track(draft, job.id(), details.expiresAt);
    }
    details.spent = 0;
    Lifecycle.place(draft, job, details, Stage.WAITING, draft.now());
    return is(Outcome.RETRIED);
  }

  private static Result foremost(Result one, Result other) {
    return other.outcome().compareTo(one.outcome()) < 0 ? other : one;
  }

  private static Result is(Outcome outcome) {
    return new Result(outcome, null);
  }
}
