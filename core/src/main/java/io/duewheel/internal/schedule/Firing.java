package io.duewheel.internal.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.Enqueued;
import io.duewheel.InputLimits;
import io.duewheel.Schedule;
import io.duewheel.internal.codec.Ids;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Enqueue;
import io.duewheel.internal.lifecycle.Lifecycle;
import io.duewheel.store.StoredJob;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Fires the ticks that have come. A tick's job and the move to the next tick are one commit, on
 * condition that the record is unchanged, so however many workers try, each tick gets one job.
 */
public final class Firing {
  private static final int TICKS_PER_COMMIT = 100;

  /** A tick that is later than this is missed, even if a worker seemed to be up all along. */
  private static final long MOST_LATE_MICROS = 60 * Micros.PER_SECOND;

  /** One worker may stop as another starts, and the tick in between is only late. */
  private static final long HANDOVER_MICROS = Micros.PER_SECOND;

  private final Lifecycle lifecycle;
  private final Ids ids;

  public Firing(Lifecycle lifecycle, Ids ids) {
    this.lifecycle = lifecycle;
    this.ids = ids;
  }

  public static boolean owns(String record) {
    return record.startsWith(StoredSchedule.PREFIX);
  }

  /** Takes the time since which this worker has been in touch with the store. */
  public void onDue(Draft draft, String record, long upSince) {
    String name = record.substring(StoredSchedule.PREFIX.length());
    StoredSchedule stored = StoredSchedule.read(draft, name);
    long now = draft.now();
    if (stored == null || stored.paused || stored.nextTick > now) {
      return;
    }
    Schedule schedule = stored.definition().toSchedule(name);
    Ticks ticks = new Ticks(schedule, stored.nextTick);
    long missedUpTo = Math.max(upSince - HANDOVER_MICROS, now - MOST_LATE_MICROS);
    if (stored.nextTick <= missedUpTo) {
      stored.nextTick =
          switch (schedule.missed()) {
            case ALL -> stored.nextTick;
            case ONCE -> ticks.lastUpTo(missedUpTo);
            case SKIP -> ticks.after(missedUpTo);
          };
    }
    int most =
        Math.max(
            1,
            Math.min(
                TICKS_PER_COMMIT,
                InputLimits.PAYLOAD_BYTES / 8 / stored.definition().payload().length()));
    for (int fired = 0; fired < most && stored.nextTick <= now; fired++) {
      if (schedule.overlap() == Schedule.Overlap.ALLOW || !isUnfinished(draft, stored.lastJob)) {
        enqueue(draft, stored, schedule, ids.next(), stored.nextTick, true);
        stored.lastTick = stored.nextTick;
      }
      stored.nextTick = ticks.after(stored.nextTick);
    }
    stored.write(draft, name);
  }

  Enqueued enqueue(
      Draft draft, StoredSchedule stored, Schedule schedule, UUID id, long tick, boolean freshId) {
    byte[] payload = stored.definition().payload().getBytes(UTF_8);
    Enqueue enqueue =
        new Enqueue(lifecycle, id, schedule.job(), payload).fromSchedule(schedule.name(), tick);
    Enqueued enqueued = freshId ? enqueue.applyAsNew(draft) : enqueue.apply(draft);
    stored.lastJob = UUID.fromString(enqueued.id());
    return enqueued;
  }

  private static boolean isUnfinished(Draft draft, @Nullable UUID id) {
    StoredJob job = id == null ? null : draft.job(id);
    return job != null && !job.stage().isFinished();
  }
}
