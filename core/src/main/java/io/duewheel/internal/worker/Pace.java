package io.duewheel.internal.worker;

import io.duewheel.internal.commit.Committer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * Decides how many jobs to hold beyond those that can start at once: as many as the worker finished
 * in the last moment. Slow handlers so get no prefetch, and leave their jobs to other workers.
 */
final class Pace {
  /** A job that takes longer than this earns no prefetch. */
  static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

  private static final int MOST_JOBS = 2 * Committer.MAX_BATCH;
  private static final int MOST_BYTES = 8 << 20;
  private static final long LONGEST_MOMENT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final LongAdder quickFinishes = new LongAdder();
  private double recent;
  private long measuredAt;
  private long moment = QUICK_NANOS;
  private long bytesPerJob = 1;

  /** Called by any runner. Everything else is for the claimer's thread. */
  void finished(long tookNanos) {
    if (tookNanos < QUICK_NANOS) {
      quickFinishes.increment();
    }
  }

  void claimed(List<HeldJob> jobs, long tookNanos) {
    // The prefetch has to last for the next claim, however far away the store is.
    moment = Math.max(QUICK_NANOS, Math.min(LONGEST_MOMENT_NANOS, 3 * tookNanos));
    if (!jobs.isEmpty()) {
      bytesPerJob = 1 + jobs.stream().mapToLong(job -> job.stored.bytes()).sum() / jobs.size();
    }
  }

  int prefetch(long now) {
    recent =
        (recent + quickFinishes.sumThenReset()) * Math.exp((double) (measuredAt - now) / moment);
    measuredAt = now;
    return (int) Math.min(recent, (double) Math.min(MOST_JOBS, MOST_BYTES / bytesPerJob));
  }
}
