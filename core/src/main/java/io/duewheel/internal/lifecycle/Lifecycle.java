package io.duewheel.internal.lifecycle;

import io.duewheel.Due;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.UUID;

/** The moves that transitions share: a job waits, ends or goes, and its records follow it. */
public final class Lifecycle {
  static final String EXPIRED = "expired before it could start";

  private final RetentionSetting retention;
  private final UnorderedGroups unorderedGroups = new UnorderedGroups();

  public Lifecycle(RetentionSetting retention) {
    this.retention = retention;
  }

  public UnorderedGroups unorderedGroups() {
    return unorderedGroups;
  }

  boolean keepsHistory(Draft draft) {
    return retention.keepsHistory(draft);
  }

  /** Changes a job's details and nothing else. */
  static StoredJob annotate(Draft draft, StoredJob job, Details details) {
    return move(draft, job, details, job.stage(), job.at(), job.dueAt());
  }

  /** Puts a job on the waiting or the blocked shelf. */
  static StoredJob place(Draft draft, StoredJob job, Details details, Stage stage, long dueAt) {
    return move(draft, job, details, stage, dueAt, dueAt);
  }

  /** Moves a succeeded job into or out of retention's reach. */
  static void restage(Draft draft, StoredJob job, Details details, Stage stage) {
    move(draft, job, details, stage, job.at(), job.dueAt());
  }

  /**
   * Saves a blocked job that has lost one of its reasons to wait. If that was the last, the job
   * goes behind those that are ready already, so that a long group or chain starves no other job.
   */
  static void unblock(Draft draft, StoredJob job, Details details) {
    if (job.stage() != Stage.BLOCKED || details.isBlocked()) {
      annotate(draft, job, details);
    } else {
      place(draft, job, details, Stage.WAITING, Math.max(job.dueAt(), draft.now()));
    }
  }

  /** Gives a job that has not ended a new due time, and a place on a shelf for waiting. */
  static StoredJob postpone(Draft draft, StoredJob job, Details details, long dueAt) {
    GroupLoad.remove(draft, job, details);
    if (details.placed && dueAt > draft.now()) {
      UnorderedGroups.leave(draft, job, details);
    }
    details.paced = false;
    return place(draft, job, details, details.isBlocked() ? Stage.BLOCKED : Stage.WAITING, dueAt);
  }

  /** Sends a running job back to wait, unless it was cancelled, replaced or expired meanwhile. */
  StoredJob requeue(Draft draft, StoredJob job, Details details, long dueAt, long now) {
    if (details.reason == null && details.hasExpired(now)) {
      details.reason = EXPIRED;
    }
    return details.reason != null
        ? finish(draft, job, details, Stage.CANCELLED, now)
        : postpone(draft, job, details, dueAt);
  }

  /** Ends a job that has failed for good. A cancel wins, so that no replay can revive it. */
  StoredJob bury(Draft draft, StoredJob job, Details details, long now) {
    return finish(draft, job, details, details.cancelling ? Stage.CANCELLED : Stage.DEAD, now);
  }

  /** Ends a job, and returns it as it ended even if retention drops it at once. */
  StoredJob finish(Draft draft, StoredJob job, Details details, Stage outcome, long now) {
    Stage stage = outcome == Stage.SUCCEEDED && details.neededBy > 0 ? Stage.NEEDED : outcome;
    boolean kept = !stage.isHistory() || retention.keepsHistory(draft);
    details.cancelling = false;
    if (stage != Stage.CANCELLED) {
      details.reason = null;
    }
    if (details.key != null) {
      freeKey(draft, job, details, KeyState.name(job.lane(), details.key), stage, kept);
    }
    if (details.expiresAt != null) {
      Expiry.track(draft, job.id(), null);
    }
    GroupLoad.remove(draft, job, details);
    UnorderedGroups.leave(draft, job, details);
    if (stage.isOver()) {
      OrderedGroups.unlink(draft, job, details);
      new Dependencies(this, draft).onOver(job, details, stage != Stage.CANCELLED);
    }
    StoredJob ended = changed(draft, job, details, stage, now, job.dueAt());
    draft.replace(job, kept ? ended : null);
    return ended;
  }

  /** Hands a succeeded job that no dependent needs any more over to retention. */
  void retire(Draft draft, StoredJob job, Details details) {
    if (retention.keepsHistory(draft)) {
      restage(draft, job, details, Stage.SUCCEEDED);
    } else {
      remove(draft, job, false);
    }
  }

  /**
   * Removes a finished job.
   *
   * @param freeKey whether a key that it keeps goes with it
   */
  public static void remove(Draft draft, StoredJob job, boolean freeKey) {
    String key = Details.of(job).key;
    if (key != null) {
      String name = KeyState.name(job.lane(), key);
      KeyState state = KeyState.read(draft, name);
      if (job.id().equals(state.last)) {
        state.last = null;
      }
      if (freeKey && job.id().equals(state.keeper)) {
        state.stopKeeping();
      }
      state.write(draft, name);
    }
    draft.replace(job, null);
  }

  private static void freeKey(
      Draft draft, StoredJob job, Details details, String name, Stage stage, boolean kept) {
    UUID id = job.id();
    KeyState state = KeyState.read(draft, name);
    if (id.equals(state.holder)) {
      state.holder = null;
      if (details.keepKeyFor != null && details.keepKeyFor > 0) {
        state.keeper = id;
        state.keptUntil = draft.now() + details.keepKeyFor;
      }
    } else if (id.equals(state.replaced)) {
      state.replaced = null;
      StoredJob successor = state.holder == null ? null : draft.job(state.holder);
      if (successor != null && successor.stage() == Stage.BLOCKED) {
        Details released = Details.of(successor);
        released.afterReplaced = false;
        unblock(draft, successor, released);
      }
    }
    state.dead.remove(id);
    if (stage == Stage.DEAD) {
      state.dead.add(id);
    }
    state.last = kept ? id : null;
    state.write(draft, name);
  }

  private static StoredJob move(
      Draft draft, StoredJob job, Details details, Stage stage, long at, long dueAt) {
    StoredJob moved = changed(draft, job, details, stage, at, dueAt);
    draft.replace(job, moved);
    return moved;
  }

  private static StoredJob changed(
      Draft draft, StoredJob job, Details details, Stage stage, long at, long dueAt) {
    OrderedGroups.noteStall(draft, job, details, stage, dueAt);
    byte[] encoded = details.encode();
    return new StoredJob(
        job.id(),
        draft.version(),
        job.lane().sizedFor(job.payload().length + encoded.length),
        stage,
        at,
        stage == Stage.RUNNING ? job.lease() : 0,
        dueAt,
        job.enqueuedAt(),
        job.payload(),
        encoded);
  }

  /** When a job falls due, for a transition that has read the store's time. */
  static long dueAt(Draft draft, Due due) {
    return Math.max(Micros.of(due.notBefore()), draft.now() + Micros.of(due.delay()));
  }
}
