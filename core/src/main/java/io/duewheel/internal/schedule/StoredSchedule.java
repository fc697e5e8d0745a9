package io.duewheel.internal.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.duewheel.Cron;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.OnConflict;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Details;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Store;
import java.time.ZoneId;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A working copy of a schedule's record, which falls due at its next tick. */
final class StoredSchedule {
  static final String PREFIX = Store.LISTED + "schedule\0";

  /** What the user declared. */
  record Definition(
      @Nullable String cron,
      @Nullable Long every,
      String zone,
      Schedule.Missed missed,
      Schedule.Overlap overlap,
      String queue,
      String type,
      String payload,
      @Nullable Integer priority,
      OnConflict onConflict,
      String details) {

    static Definition of(Schedule schedule, byte[] payload) {
      JobRequest job = schedule.job();
      return new Definition(
          schedule.cron() == null ? null : schedule.cron().toString(),
          schedule.every() == null ? null : Micros.of(schedule.every()),
          schedule.zone().getId(),
          schedule.missed(),
          schedule.overlap(),
          job.type().queue(),
          job.type().name(),
          new String(payload, UTF_8),
          job.options().priority(),
          job.onConflict(),
          StoredJson.toText(Details.of(job)));
    }

    boolean ticksLike(Definition other) {
      return Objects.equals(cron, other.cron)
          && Objects.equals(every, other.every)
          && zone.equals(other.zone);
    }

    Schedule toSchedule(String name) {
      JobRequest job =
          JobType.of(type, Json.class)
              .inQueue(queue)
              .job(Json.parse(payload))
              .onConflict(onConflict);
      job =
          StoredJson.read(details, Details.class)
              .applyTo(priority == null ? job : job.priority(priority));
      return new Schedule(
          name,
          cron == null ? null : Cron.parse(cron),
          every == null ? null : Micros.toDuration(every),
          ZoneId.of(zone),
          job,
          missed,
          overlap);
    }
  }

  private @Nullable Definition definition;
  boolean paused;
  long nextTick;
  @Nullable Long lastTick;
  @Nullable UUID lastJob;

  static @Nullable StoredSchedule read(Draft draft, String name) {
    String text = draft.record(PREFIX + name);
    return text == null ? null : StoredJson.read(text, StoredSchedule.class);
  }

  Definition definition() {
    return requireNonNull(definition);
  }

  /** Takes a definition, and starts the ticks afresh if they differ. */
  void define(String name, Definition declared, long now) {
    boolean sameTicks = definition != null && definition.ticksLike(declared);
    definition = declared;
    if (!sameTicks) {
      nextTick = new Ticks(declared.toSchedule(name), now).after(now);
    }
  }

  void write(Draft draft, String name) {
    draft.write(PREFIX + name, StoredJson.toText(this), paused ? RecordWrite.NEVER : nextTick);
  }

  ScheduleStatus status(String name) {
    return new ScheduleStatus(
        definition().toSchedule(name),
        paused,
        paused || nextTick == RecordWrite.NEVER ? null : Micros.toInstant(nextTick),
        lastTick == null ? null : Micros.toInstant(lastTick),
        lastJob == null ? null : lastJob.toString());
  }
}
