package io.duewheel.store;

import io.duewheel.internal.codec.Micros;
import java.time.Instant;

/**
 * The store's time without asking it: this host's clock, corrected only as far as the store's
 * answers prove it wrong. Processes whose clocks agree so make ids in one order, however late an
 * answer reaches each. No due time depends on it.
 */
public final class RoughClock {
  private volatile long offset = Micros.of(Instant.now()) - ticks();

  public long now() {
    return offset + ticks();
  }

  /** The moment to note before asking the store for its time. */
  public static long ticks() {
    return System.nanoTime() / 1000;
  }

  /** Notes a time that the store gave between {@code asked} and now, and returns it. */
  public long heard(long asked, long storeTime) {
    offset = Math.max(storeTime - ticks(), Math.min(offset, storeTime - asked));
    return storeTime;
  }
}
