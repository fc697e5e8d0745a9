package io.duewheel.internal.worker;

import java.util.concurrent.TimeUnit;

/** Decides when a claimer that has nothing to do looks again, and which looks are sweeps. */
final class LookTiming {
  private static final long MILLI = TimeUnit.MILLISECONDS.toNanos(1);

  /** With hints, a look only makes up for one that was lost. */
  private static final long POLL_WITH_HINTS = 4000 * MILLI;

  private static final long SHORTEST_POLL = 3 * MILLI;
  private static final long LONGEST_POLL = 45 * MILLI;
  private static final long LONGEST_BETWEEN_SWEEPS = 1000 * MILLI;

  /** Sweeps, and idle polls, take at most one part in this many of the time. */
  private static final int REST_FACTOR = 20;

  private long sweepCost = MILLI / 4;
  private long nextSweep;
  private long lastFound;
  private boolean swept;

  boolean shouldSweep(long now) {
    return now >= nextSweep;
  }

  void looked(boolean sweep, long began, long ended) {
    swept = sweep;
    if (sweep) {
      // One slow call, such as the first, should not hold the next sweep back.
      sweepCost = Math.min(ended - began, 4 * sweepCost);
      nextSweep = ended + Math.min(LONGEST_BETWEEN_SWEEPS, REST_FACTOR * sweepCost);
    }
  }

  void foundJobs(long now) {
    lastFound = now;
  }

  long nextLook(long now, boolean hinted) {
    long idlePoll = Math.min(LONGEST_POLL, (now - lastFound) / 100);
    long poll =
        hinted ? POLL_WITH_HINTS : Math.max(Math.max(SHORTEST_POLL, idlePoll), 5 * sweepCost);
    return swept ? now + poll : Math.min(now + poll, nextSweep);
  }
}
