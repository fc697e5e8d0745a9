package io.duewheel.internal.query;

import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.Tally;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.lifecycle.Actions;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.store.StoredJob;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Applies an action to every job of a listing, a page to a commit, at a chosen rate. */
public final class BulkAction {
  private static final int COMMITS_PER_SECOND = 10;

  private final Listing listing;
  private final Chores chores;
  private final Actions actions;
  private final Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
  private long refused;
  private long nextCommit = System.nanoTime();
  private long began = Long.MAX_VALUE;

  public BulkAction(Listing listing, Chores chores, Actions actions) {
    this.listing = listing;
    this.chores = chores;
    this.actions = actions;
  }

  /** Stops early, with the totals so far, if the thread is interrupted. */
  public Tally run(JobQuery query, double perSecond, Consumer<Tally> progress) {
    if (Double.isNaN(perSecond) || perSecond <= 0) {
      throw new IllegalArgumentException("the rate must be above 0");
    }
    walk(query, perSecond, progress);
    if (query.state() == null && actions.reachesRunningJobs()) {
      // Running jobs are listed first, so those that were claimed since have not been met.
      walk(query.state(JobState.RUNNING).cursor(null), perSecond, progress);
    }
    return tally();
  }

  private void walk(JobQuery query, double perSecond, Consumer<Tally> progress) {
    int pageSize = (int) Math.max(1, Math.min(JobQuery.MAX_LIMIT, perSecond / COMMITS_PER_SECOND));
    Iterator<Listing.Found> pages = listing.pages(query.limit(pageSize)).iterator();
    while (pages.hasNext() && !Thread.currentThread().isInterrupted()) {
      Listing.Found page = pages.next();
      began = Math.min(began, page.began());
      List<Transition<Optional<Actions.Result>>> batch = transitions(query, page);
      if (!batch.isEmpty() && waitUntil(nextCommit)) {
        nextCommit = System.nanoTime() + (long) (batch.size() * 1e9 / perSecond);
        chores.runAll(batch).forEach(result -> result.ifPresent(this::count));
        progress.accept(tally());
      }
    }
  }

  private List<Transition<Optional<Actions.Result>>> transitions(
      JobQuery query, Listing.Found page) {
    return page.jobs().stream()
        .filter(job -> job.enqueuedAt() <= began && !actions.hasTouched(job))
        .map(job -> Transition.sized(job.bytes(), draft -> apply(draft, query, job)))
        .toList();
  }

  /** Passes over a job that someone else has taken out of the chosen state since it was listed. */
  private Optional<Actions.Result> apply(Draft draft, JobQuery query, StoredJob listed) {
    StoredJob job = draft.job(listed);
    boolean left =
        query.state() != null
            && job != null
            && !Listing.isInStateOf(job, listed.stage())
            && !actions.hasTouched(job);
    return left ? Optional.empty() : Optional.of(actions.apply(draft, job));
  }

  private static boolean waitUntil(long nanoTime) {
    try {
      TimeUnit.NANOSECONDS.sleep(nanoTime - System.nanoTime());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void count(Actions.Result result) {
    if (result.refusal() != null) {
      refused++;
    } else {
      outcomes.merge(result.outcome(), 1L, Long::sum);
    }
  }

  private Tally tally() {
    return new Tally(Collections.unmodifiableMap(new EnumMap<>(outcomes)), refused);
  }
}
