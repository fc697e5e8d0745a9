package io.duewheel.bench.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** The time that all processes of a run share. */
public final class WallClock {
  private WallClock() {}

  /** Microseconds since the epoch. */
  public static long micros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
  }

  /** Sleeps until {@link #micros()} reaches this time. */
  public static void sleepUntil(long micros) {
    for (long left = micros - micros(); left > 0; left = micros - micros()) {
      LockSupport.parkNanos(left * 1000);
    }
  }

  public static void sleep(Duration duration) {
    sleepUntil(micros() + duration.toNanos() / 1000);
  }
}
