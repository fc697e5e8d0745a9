package io.duewheel.internal.lifecycle;

import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Chores.Kind;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ties dependents to their prerequisites. Linking rewrites the prerequisite, so it cannot end
 * unseen: it counts the jobs that need it kept, and numbers a record for each that it must tell of
 * its end. All that grows with the number of ties is a {@linkplain Chores chore}.
 */
record Dependencies(Lifecycle lifecycle, Draft draft) {

  /**
   * Ties a job that is about to be inserted to its prerequisites.
   *
   * @param inThisCommit how many, at the start of the list, must be linked here and now
   */
  void await(UUID id, Details details, List<UUID> prerequisites, int inThisCommit) {
    Prerequisites state = Prerequisites.create(draft, id, prerequisites);
    int others = prerequisites.size() - inThisCommit;
    // With no history, one that is left for later could succeed and be gone by then.
    int now = inThisCommit + (lifecycle.keepsHistory(draft) ? draft.allow(others) : others);
    draft.expectJobs(prerequisites.subList(0, now));
    prerequisites.subList(inThisCommit, now).forEach(stored -> Graph.requireStored(draft, stored));
    link(id, state, prerequisites.subList(0, now));
    details.prerequisites = prerequisites.size();
    details.after = prerequisites.subList(0, Math.min(prerequisites.size(), Prerequisites.PAGE));
    details.awaiting = state.remaining > 0;
    if (state.linked < state.total) {
      Chores.add(draft, Kind.LINK_PREREQUISITES, id, "");
    }
  }

  /** Links the next chunk. True when there is no more to do. */
  boolean linkMore(UUID id) {
    draft.expectRecord(Prerequisites.name(id));
    StoredJob job = draft.job(id);
    Prerequisites state = Prerequisites.read(draft, id);
    if (state == null || job == null || job.stage().isOver()) {
      return true;
    }
    link(
        id,
        state,
        Prerequisites.slice(
            draft, id, state.linked, state.linked + draft.allow(state.total - state.linked)));
    releaseIfDone(id, state);
    return state.linked == state.total;
  }

  private void link(UUID dependent, Prerequisites state, List<UUID> ids) {
    draft.expectJobs(ids);
    for (UUID id : ids) {
      StoredJob job = draft.job(id);
      if (job == null || job.stage() == Stage.CANCELLED) {
        Chores.add(
            draft,
            Kind.CANCEL_JOB,
            dependent,
            reason(id, job == null ? "is no longer stored" : "was cancelled"));
        continue;
      }
      Details details = Details.of(job);
      details.neededBy++;
      if (job.stage().isOver()) {
        state.remaining--;
        Lifecycle.restage(draft, job, details, Stage.NEEDED);
      } else {
        draft.create(edge(id, details.dependents++), dependent.toString(), RecordWrite.NEVER);
        Lifecycle.annotate(draft, job, details);
      }
    }
    state.linked += ids.size();
    state.write(draft, dependent);
  }

  /** Starts the chores of a job that has succeeded or been cancelled. */
  void onOver(StoredJob job, Details details, boolean succeeded) {
    if (details.dependents > 0) {
      Kind kind = succeeded ? Kind.RELEASE_DEPENDENTS : Kind.CANCEL_DEPENDENTS;
      draft.assumeAbsent(kind.name(job.id()));
      Chores.add(draft, kind, job.id(), Integer.toString(details.dependents));
      details.dependents = 0;
    }
    if (details.prerequisites > 0) {
      draft.assumeAbsent(Kind.LET_PREREQUISITES_GO.name(job.id()));
      Chores.add(draft, Kind.LET_PREREQUISITES_GO, job.id(), "");
    }
  }

  /** Tells a chunk of the dependents that are still untold, and returns how many then are. */
  int tellMore(UUID prerequisite, int untold, boolean succeeded) {
    int left = untold - draft.allow(untold);
    List<StoredJob> dependents =
        Chores.takeJobs(
            draft,
            IntStream.range(left, untold).mapToObj(number -> edge(prerequisite, number)).toList());
    dependents.forEach(job -> draft.expectRecord(Prerequisites.name(job.id())));
    draft.each(dependents, job -> tell(job.id(), prerequisite, succeeded));
    return left;
  }

  private void tell(UUID dependent, UUID prerequisite, boolean succeeded) {
    if (!succeeded) {
      cancel(draft.job(dependent), reason(prerequisite, "was cancelled"));
      return;
    }
    Prerequisites state = Prerequisites.read(draft, dependent);
    if (state != null) {
      state.remaining--;
      state.write(draft, dependent);
      releaseIfDone(dependent, state);
    }
  }

  private void releaseIfDone(UUID id, Prerequisites state) {
    StoredJob job = state.remaining == 0 ? draft.job(id) : null;
    if (job != null && job.stage() == Stage.BLOCKED) {
      Details details = Details.of(job);
      details.awaiting = false;
      Lifecycle.unblock(draft, job, details);
    }
  }

  /** Cancels a dependent that can no longer run. */
  void cancel(@Nullable StoredJob job, String reason) {
    if (job != null && job.stage() == Stage.BLOCKED) {
      Details details = Details.of(job);
      details.reason = reason;
      lifecycle.finish(draft, job, details, Stage.CANCELLED, draft.now());
    }
  }

  /** Gives up a chunk of an ended job's prerequisites, from the end of the list. True when done. */
  boolean letMoreGo(UUID id) {
    Prerequisites state = Prerequisites.read(draft, id);
    if (state == null) {
      return true;
    }
    int wanted = draft.allow(state.total);
    // Whole pages, so that each can go with its ids.
    int from =
        wanted == 0
            ? state.total
            : (state.total - wanted) / Prerequisites.PAGE * Prerequisites.PAGE;
    List<String> pages = Prerequisites.pageNames(id, from, state.total);
    pages.forEach(draft::expectRecord);
    List<UUID> linked = Prerequisites.slice(draft, id, from, Math.max(from, state.linked));
    draft.expectJobs(linked);
    draft.each(linked, this::letGo);
    pages.forEach(draft::delete);
    state.total = from;
    state.linked = Math.min(state.linked, from);
    state.write(draft, id);
    if (from == 0) {
      draft.delete(Prerequisites.name(id));
    }
    return from == 0;
  }

  private void letGo(UUID id) {
    StoredJob job = draft.job(id);
    if (job != null && !job.stage().isHistory()) {
      Details details = Details.of(job);
      details.neededBy--;
      if (job.stage() == Stage.NEEDED && details.neededBy == 0) {
        lifecycle.retire(draft, job, details);
      } else {
        Lifecycle.annotate(draft, job, details);
      }
    }
  }

  private static String reason(UUID prerequisite, String fate) {
    return "its prerequisite " + prerequisite + " " + fate;
  }

  private static String edge(UUID prerequisite, int number) {
    return "dependent\0" + prerequisite + '\0' + number;
  }
}
