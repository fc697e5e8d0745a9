package io.duewheel.internal.lifecycle;

import io.duewheel.Backoff;
import io.duewheel.JobOptions;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Records a verdict, fenced by the lease. The result is the job as this left it, or empty if the
 * lease was lost.
 *
 * @param held the job as the worker last saw it
 * @param typeOptions the options of the type that the worker handles it as
 */
public record Settle(
    Lifecycle lifecycle,
    StoredJob held,
    JobOptions typeOptions,
    Verdict verdict,
    String worker,
    long startedAt,
    long finishedAt)
    implements Transition<Optional<StoredJob>> {

  @Override
  public int bytes() {
    // A character of a result or an error takes at most 3 bytes, or 6 as an escape.
    String text =
        verdict instanceof Verdict.Succeeded succeeded
            ? succeeded.result()
            : verdict instanceof Verdict.Failed failed ? failed.error() : null;
    return held.bytes() + (text == null ? 0 : 3 * text.length());
  }

  @Override
  public Optional<StoredJob> apply(Draft draft) {
    if (verdict instanceof Verdict.Gone) {
      return Optional.empty();
    }
    StoredJob job = draft.job(held);
    if (job == null || job.lease() != held.lease()) {
      return Optional.ofNullable(job).filter(this::endedWithThisAttempt);
    }
    Details details = Details.of(job);
    details.started = null;
    if (verdict instanceof Verdict.HandedBack) {
      return Optional.of(lifecycle.requeue(draft, job, details, job.dueAt(), finishedAt));
    }
    details.crashes = 0;
    details.adopt(typeOptions);
    if (verdict instanceof Verdict.Succeeded succeeded) {
      details.spend(new Details.Run(startedAt, finishedAt, worker, null));
      details.result = succeeded.result();
      return Optional.of(lifecycle.finish(draft, job, details, Stage.SUCCEEDED, finishedAt));
    }
    if (verdict instanceof Verdict.Failed failed) {
      return Optional.of(fail(draft, job, details, failed));
    }
    Verdict.Snoozed snoozed = (Verdict.Snoozed) verdict;
    if (snoozed.wholeType()) {
      Rules.hold(draft, job.lane(), draft.now() + Micros.of(snoozed.delay()));
    }
    return Optional.of(retryAfter(draft, job, details, snoozed.delay()));
  }

  private StoredJob fail(Draft draft, StoredJob job, Details details, Verdict.Failed failed) {
    details.spend(new Details.Run(startedAt, finishedAt, worker, failed.error()));
    if (failed.permanent() || details.spent >= details.maxAttempts()) {
      return lifecycle.bury(draft, job, details, finishedAt);
    }
    Backoff backoff = details.options(typeOptions).orDefault(JobOptions::backoff);
    return retryAfter(
        draft,
        job,
        details,
        backoff.after(details.spent, ThreadLocalRandom.current().nextDouble()));
  }

  private StoredJob retryAfter(Draft draft, StoredJob job, Details details, Duration wait) {
    return lifecycle.requeue(draft, job, details, draft.now() + Micros.of(wait), draft.now());
  }

  /** Tells a settle that landed but lost its reply from one that lost its lease. */
  private boolean endedWithThisAttempt(StoredJob job) {
    return Details.of(job).runs.stream()
        .anyMatch(run -> run.finishedAt() == finishedAt && run.worker().equals(worker));
  }
}
