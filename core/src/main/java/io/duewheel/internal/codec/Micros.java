package io.duewheel.internal.codec;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Converts to and from the microseconds that stores count in. */
public final class Micros {
  public static final long PER_SECOND = 1_000_000;

  private Micros() {}

  /** Rounds up, so that nothing falls due early. */
  public static long of(Duration duration) {
    return duration.getSeconds() * PER_SECOND + (duration.getNano() + 999) / 1000;
  }

  /** Rounds up, so that nothing falls due early. */
  public static long of(Instant time) {
    return time.getEpochSecond() * PER_SECOND + (time.getNano() + 999) / 1000;
  }

  public static Duration toDuration(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS);
  }

  public static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
