package io.duewheel.internal.lifecycle;

import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.Optional;
import java.util.UUID;

/**
 * Who pays for an expired lease. Nobody can tell which of a dead worker's jobs had started, or
 * which one killed it, so a first expiry costs nothing and only makes the job a suspect. A
 * suspect's start is recorded beforehand (see {@link Start}), and an expiry after that spends the
 * attempt.
 */
public final class Crashes {
  private Crashes() {}

  /** Takes a job back if its lease has expired, and returns it as it then stands. */
  public static Optional<StoredJob> reclaim(Lifecycle lifecycle, Draft draft, UUID id) {
    StoredJob job = draft.job(id);
    long now = draft.now();
    if (job == null || job.stage() != Stage.RUNNING || job.at() > now) {
      return Optional.empty();
    }
    Details details = Details.of(job);
    Details.Start start = details.started;
    details.started = null;
    details.crashes = start != null ? details.crashes + 1 : Math.max(1, details.crashes);
    if (start != null) {
      String error =
          "the lease expired: the worker crashed, froze or lost the store during this attempt";
      details.spend(new Details.Run(start.at(), now, start.worker(), error));
      if (details.spent >= details.maxAttempts()) {
        return Optional.of(lifecycle.bury(draft, job, details, now));
      }
    }
    return Optional.of(lifecycle.requeue(draft, job, details, job.dueAt(), now));
  }
}
