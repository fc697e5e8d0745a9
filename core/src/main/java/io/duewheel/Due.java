package io.duewheel;

import java.time.Duration;
import java.time.Instant;

/** When a job falls due: after {@code delay} by the store's clock, and not before a time. */
public record Due(Duration delay, Instant notBefore) {
  public static final Due NOW = new Due(Duration.ZERO, Instant.EPOCH);

  public Due {
    delay = delay.isNegative() ? Duration.ZERO : delay;
    notBefore = InputLimits.time("the due time", notBefore);
    if (delay.toSeconds()
        > InputLimits.LATEST_TIME.getEpochSecond() - System.currentTimeMillis() / 1000) {
      throw new IllegalArgumentException("the delay ends past the limit, the year 9999");
    }
  }

  /** After this delay. A negative one means now. */
  public static Due after(Duration delay) {
    return new Due(delay, Instant.EPOCH);
  }

  /** At this time. One in the past means now. */
  public static Due at(Instant time) {
    return new Due(Duration.ZERO, time);
  }
}
