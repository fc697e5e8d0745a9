package io.duewheel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronDaylightSavingTest {
  private static final int MINUTES_EACH_SIDE = 36 * 60;
  private static final int EXPRESSIONS_PER_CHANGE = 60;

  @ParameterizedTest(name = "{0} from {1}: {2}")
  @CsvSource({
    "Europe/Zurich, 2022, an hour",
    "Europe/London, 2024, an hour",
    "Europe/Dublin, 2024, negative saving",
    "America/New_York, 2050, past the listed changes",
    "America/St_Johns, 2010, at one minute past midnight",
    "America/Sao_Paulo, 2018, at midnight",
    "America/Havana, 2023, midnight repeats",
    "America/Santiago, 2022, at midnight",
    "Asia/Beirut, 2021, at midnight",
    "Asia/Tehran, 2020, a half-hour offset",
    "Africa/Casablanca, 2022, a month apart",
    "Australia/Lord_Howe, 2023, half an hour",
    "Pacific/Chatham, 2023, at a quarter to the hour",
    "Antarctica/Troll, 2023, two hours",
    "Pacific/Apia, 2011, a skipped day",
    "Pacific/Kwajalein, 1969, a repeated day and a skipped one",
    "Asia/Pyongyang, 2015, for good",
    "Asia/Kathmandu, 1985, a quarter of an hour"
  })
  void agreesWithADaemonThatWakesEachMinute(ZoneId zone, int year, String kindOfChange) {
    Random random = new Random(zone.getId().hashCode());
    ZoneOffsetTransition change =
        zone.getRules().nextTransition(Instant.parse(year + "-01-01T00:00:00Z"));
    int firings = 0;
    for (int changes = 0; changes < 3 && change != null; changes++) {
      firings += compareAround(change, zone, random);
      change = zone.getRules().nextTransition(change.getInstant());
    }
    assertThat(firings).as("firings compared, %s", kindOfChange).isGreaterThan(1000);
  }

  private static int compareAround(ZoneOffsetTransition change, ZoneId zone, Random random) {
    List<ZonedDateTime> minutes =
        IntStream.rangeClosed(-MINUTES_EACH_SIDE, MINUTES_EACH_SIDE)
            .mapToObj(minute -> change.getInstant().plus(Duration.ofMinutes(minute)).atZone(zone))
            .toList();
    Instant first = minutes.get(0).toInstant();
    Instant last = minutes.get(minutes.size() - 1).toInstant();
    int firings = 0;
    for (int i = 0; i < EXPRESSIONS_PER_CHANGE; i++) {
      ReferenceCron reference =
          ReferenceCron.random(
              random, change.getDateTimeBefore().plusMinutes(random.nextInt(-60, 60)));
      Cron cron = Cron.parse(reference.expression());
      List<Instant> expected = reference.firings(minutes);
      firings += expected.size();
      // Starting inside the changed stretch must not bring a firing back, or lose one.
      Instant midway = change.getInstant().plusMillis(random.nextInt(-7_200_000, 7_200_000));
      for (Instant from :
          List.of(first, midway, change.getInstant().minusNanos(1), change.getInstant())) {
        assertThat(cron.firingsAfter(from, zone).takeWhile(time -> !time.isAfter(last)).toList())
            .as("%s after %s, around %s", cron, from, change)
            .isEqualTo(expected.stream().filter(from::isBefore).toList());
      }
    }
    return firings;
  }
}
