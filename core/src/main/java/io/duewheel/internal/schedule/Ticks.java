package io.duewheel.internal.schedule;

import static java.util.Objects.requireNonNull;

import io.duewheel.Schedule;
import io.duewheel.internal.codec.Micros;
import io.duewheel.store.Commit.RecordWrite;

/**
 * A schedule's ticks in the store's time.
 *
 * @param anchor any one tick, from which an interval counts in both directions
 */
record Ticks(Schedule schedule, long anchor) {

  /** The first tick after this time. */
  long after(long time) {
    if (schedule.every() != null) {
      long interval = Micros.of(schedule.every());
      return anchor + (Math.floorDiv(time - anchor, interval) + 1) * interval;
    }
    return requireNonNull(schedule.cron())
        .next(Micros.toInstant(time), schedule.zone())
        .map(Micros::of)
        .orElse(RecordWrite.NEVER);
  }

  /** The last tick up to a time that is not before the anchor, without visiting those between. */
  long lastUpTo(long time) {
    long tick = anchor;
    for (long bound = time; after(tick) <= time; ) {
      long middle = tick + (bound - tick) / 2;
      long found = after(middle);
      if (found <= time) {
        tick = found;
      } else {
        bound = middle;
      }
    }
    return tick;
  }
}
