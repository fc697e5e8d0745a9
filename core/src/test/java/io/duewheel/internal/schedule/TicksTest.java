package io.duewheel.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.Schedule;
import io.duewheel.internal.codec.Micros;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TicksTest {
  private static final JobRequest JOB = JobType.of("t", Json.class).job(Json.EMPTY_OBJECT);
  private static final Instant START = Instant.parse("2024-03-30T22:10:00.123456Z");

  static Stream<Schedule> schedules() {
    return Stream.concat(
        Stream.of("PT0.1S", "PT7M", "P1D")
            .map(interval -> Schedule.every("s", Duration.parse(interval), JOB)),
        Stream.of("* * * * * *", "*/20 * * * *", "30 2 * * *", "0-5 0 1,2 1 *", "0 9 L * MON")
            .map(cron -> Schedule.cron("s", cron, JOB).zone(ZoneId.of("Europe/Zurich"))));
  }

  @ParameterizedTest
  @MethodSource("schedules")
  void findsTheSameTicksAsVisitingEachInTurn(Schedule schedule) {
    List<Long> all = schedule.ticksAfter(START).limit(250).map(Micros::of).toList();
    Ticks ticks = new Ticks(schedule, all.get(0));
    Random random = new Random(1);

    for (int i = 0; i + 1 < all.size(); i++) {
      long tick = all.get(i);
      long next = all.get(i + 1);
      for (long time : List.of(tick, random.nextLong(tick, next), next - 1)) {
        assertThat(ticks.lastUpTo(time)).isEqualTo(tick);
        assertThat(ticks.after(time)).isEqualTo(next);
      }
    }
  }

  @Test
  void anIntervalCountsBackFromItsAnchorToo() {
    Ticks ticks = new Ticks(Schedule.every("s", Duration.ofSeconds(1), JOB), 10_000_500);

    assertThat(ticks.after(7_000_000)).isEqualTo(7_000_500);
  }

  @Test
  void findsTheLastOfACenturyOfMissedSeconds() {
    Ticks ticks = new Ticks(Schedule.cron("s", "* * * * * *", JOB), 0);

    assertThat(ticks.lastUpTo(Micros.of(Instant.parse("2070-01-01T00:00:00.9Z"))))
        .isEqualTo(Micros.of(Instant.parse("2070-01-01T00:00:00Z")));
  }
}
