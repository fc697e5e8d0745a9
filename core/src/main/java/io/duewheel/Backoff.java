package io.duewheel;

import java.time.Duration;

/**
 * The wait after a failed attempt: {@code first}, doubled after each further failure up to {@code
 * cap}. Jitter takes up to a fifth off each wait, so that jobs that failed together spread out.
 */
public record Backoff(Duration first, Duration cap) {
  private static final double JITTER = 0.2;

  public Backoff {
    InputLimits.duration("backoff", first, Duration.ZERO);
    InputLimits.duration("the cap of a backoff", cap, first);
  }

  /** Starts at {@code first} and doubles up to 6 h, or stays at {@code first} if that is longer. */
  public static Backoff from(Duration first) {
    Duration cap = JobOptions.NONE.orDefault(JobOptions::backoff).cap();
    return new Backoff(first, first.compareTo(cap) > 0 ? first : cap);
  }

  /** The same wait after every failure. */
  public static Backoff fixed(Duration wait) {
    return new Backoff(wait, wait);
  }

  /**
   * The wait after this many failed attempts.
   *
   * @param chance a random number from 0 to 1
   */
  public Duration after(int failures, double chance) {
    double nanos =
        Math.min(Math.scalb((double) first.toNanos(), failures - 1), (double) cap.toNanos());
    return Duration.ofNanos(Math.min(cap.toNanos(), (long) (nanos * (1 - JITTER * chance))));
  }
}
