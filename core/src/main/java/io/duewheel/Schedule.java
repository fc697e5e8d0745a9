package io.duewheel;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule that enqueues a job at each tick.
 *
 * @param cron the ticks as a cron expression, or null if there is an interval
 * @param every the time between ticks, or null if there is a cron expression
 * @param job what to enqueue; it cannot have an id, a due time, an expiry or prerequisites
 */
public record Schedule(
    String name,
    @Nullable Cron cron,
    @Nullable Duration every,
    ZoneId zone,
    JobRequest job,
    Missed missed,
    Overlap overlap) {

  /** What to do about the ticks that fell while no worker was running. */
  public enum Missed {
    /** Enqueue one job, for the latest of them. */
    ONCE,
    /** Enqueue a job for each. */
    ALL,
    /** Enqueue nothing. */
    SKIP
  }

  /** What to do at a tick if the previous job has not finished. */
  public enum Overlap {
    /** Enqueue the next all the same. To run them in turn, give the job a group. */
    ALLOW,
    /** Leave the tick out. */
    SKIP
  }

  public Schedule {
    InputLimits.name("schedule name", name);
    if ((cron == null) == (every == null)) {
      throw new IllegalArgumentException(
          "a schedule needs either a cron expression or an interval");
    }
    if (every != null) {
      InputLimits.duration("the interval", every, Duration.ofMillis(100));
    }
    if (job.id() != null
        || job.expiresAt() != null
        || !job.due().equals(Due.NOW)
        || job.hasPrerequisites()) {
      throw new IllegalArgumentException(
          "a schedule's job cannot have an id, a due time, an expiry or prerequisites");
    }
  }

  /** A schedule by cron expression, in UTC until it is given a zone. */
  public static Schedule cron(String name, String expression, JobRequest job) {
    return new Schedule(
        name, Cron.parse(expression), null, ZoneOffset.UTC, job, Missed.ONCE, Overlap.ALLOW);
  }

  /** A schedule whose first tick is one interval after it is first stored. */
  public static Schedule every(String name, Duration interval, JobRequest job) {
    return new Schedule(name, null, interval, ZoneOffset.UTC, job, Missed.ONCE, Overlap.ALLOW);
  }

  public Schedule zone(ZoneId zone) {
    return new Schedule(name, cron, every, zone, job, missed, overlap);
  }

  public Schedule missed(Missed missed) {
    return new Schedule(name, cron, every, zone, job, missed, overlap);
  }

  public Schedule overlap(Overlap overlap) {
    return new Schedule(name, cron, every, zone, job, missed, overlap);
  }

  /** The ticks after this time, which an interval takes to be a tick itself. */
  public Stream<Instant> ticksAfter(Instant time) {
    if (cron != null) {
      return cron.firingsAfter(time, zone);
    }
    Duration interval = requireNonNull(every);
    return Stream.iterate(
        time.plus(interval),
        tick -> !tick.isAfter(InputLimits.LATEST_TIME),
        tick -> tick.plus(interval));
  }
}
