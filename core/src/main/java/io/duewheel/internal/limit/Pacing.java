package io.duewheel.internal.limit;

/**
 * A rate as evenly spaced starts. Its whole state is one time, up to which the allowance is spent.
 * A little may be saved up, to make good a late wake-up, and the spacing is wider by as much, so
 * that no period holds more than the count.
 */
public record Pacing(long count, long period) {
  private static final long MOST_SAVED_MICROS = 10_000;

  /** How many may start now. */
  public int available(long spentUntil, long now) {
    return (int) Math.max(0, (double) (now - usableFrom(spentUntil, now)) / spacing());
  }

  /** The new state after so many starts. */
  public long spend(long spentUntil, long now, int starts) {
    return usableFrom(spentUntil, now) + (long) Math.ceil(starts * spacing());
  }

  /** When the next may start. */
  public long nextAt(long spentUntil) {
    return spentUntil + (long) Math.ceil(spacing());
  }

  /** From when the state says no more than a missing one would. */
  public long forgottenAt(long spentUntil) {
    return nextAt(spentUntil) + saved();
  }

  /** Whether starts are so close together that a moment in a worker's prefetch cannot matter. */
  public boolean isFast() {
    return spacing() < 1000;
  }

  private long usableFrom(long spentUntil, long now) {
    return Math.max(spentUntil, now - saved() - (long) Math.ceil(spacing()));
  }

  private long saved() {
    return Math.min(MOST_SAVED_MICROS, period / 100);
  }

  private double spacing() {
    return (double) (period + saved()) / count;
  }
}
