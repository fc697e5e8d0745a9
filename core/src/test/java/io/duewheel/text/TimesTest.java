package io.duewheel.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private static final List<String> ZONES = ZoneId.getAvailableZoneIds().stream().sorted().toList();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2030-01-31T01:00:00Z",
        "2030-01-31t01:00z",
        "2030-01-31 09:00:00+08:00",
        "2030-01-31 09:00:00 +0800",
        "2030-01-31 09:00:00.000+08",
        "2030-01-31 01:00:00 UTC",
        "2030-01-31T09:00+08:00[Asia/Shanghai]",
        "1896051600",
        "1896051600.0",
        "1.8960516e9"
      })
  void anOffsetOrUnixSecondsOutranksTheZone(String text) {
    assertThat(Times.parse(text, ZoneId.of("America/Lima"))).isEqualTo("2030-01-31T01:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "2030-01-31T09:00, , has no offset",
    "2030-01-31, , has no offset",
    "2030-03-31T02:30, Europe/Zurich, does not exist in Europe/Zurich",
    "2030-10-27T02:30, Europe/Zurich, add the offset +02:00 or +01:00",
    "1896051600000, , looks like milliseconds",
    "20300131, , looks like a date",
    "203001310900, , looks like a date",
    "2030-02-30T00:00Z, , impossible time",
    "2030-01-31T25:00Z, , impossible time",
    "2030-01-31T09:00+25:00, , impossible time",
    "9999-12-31T23:00-05:00, , the year 9999",
    "01/02/2030, UTC, is not a time"
  })
  void refusesWithTheCause(String text, ZoneId zone, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Times.parse(text, zone))
        .withMessageContainingAll(text, cause);
  }

  @Test
  void aDateStartsWhenItsDayDoesEvenIfMidnightIsSkipped() {
    assertThat(Times.parse("2018-11-04", ZoneId.of("America/Sao_Paulo")))
        .isEqualTo("2018-11-04T03:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "2h, 2030-01-30T23:00:00Z", "3600, 2030-01-31T00:00:00Z",
    "1896051600, 2030-01-31T01:00:00Z", "2030-01-01, 2030-01-01T00:00:00Z"
  })
  void aDurationCountsBackFromNow(String text, Instant expected) {
    Instant now = Instant.parse("2030-01-31T01:00:00Z");
    assertThat(Times.parseOrAgo(text, ZoneOffset.UTC, now)).isEqualTo(expected);
  }

  @Test
  void refusesAnUnknownZone() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Times.zone("Mars/Olympus"))
        .withMessageContaining("'Mars/Olympus' is not a time zone");
  }

  @Property(seed = "3")
  void readsBackWhatItWrites(
      @ForAll @LongRange(max = 253_402_300_798L) long seconds,
      @ForAll @IntRange(max = 999_999_999) int nanos) {
    Instant time = Instant.ofEpochSecond(seconds, nanos);
    assertThat(Times.parse(Times.format(time), null)).isEqualTo(time);
    assertThat(
            Times.parse(seconds + "." + String.valueOf(1_000_000_000 + nanos).substring(1), null))
        .isEqualTo(time);
  }

  @Property(seed = "4", tries = 3000)
  void aLocalTimeIsExactOrRefusedAsAmbiguous(
      @ForAll @LongRange(max = 4_000_000_000L) long seconds,
      @ForAll @IntRange(max = 9999) int pick) {
    ZoneId zone = ZoneId.of(ZONES.get(pick % ZONES.size()));
    ZonedDateTime time = Instant.ofEpochSecond(seconds).atZone(zone);
    String local = time.toLocalDateTime().toString();
    assertThat(Times.parse(time.toOffsetDateTime().toString(), null)).isEqualTo(time.toInstant());
    if (time.withEarlierOffsetAtOverlap().equals(time.withLaterOffsetAtOverlap())) {
      assertThat(Times.parse(local, zone)).isEqualTo(time.toInstant());
    } else {
      assertThatIllegalArgumentException().isThrownBy(() -> Times.parse(local, zone));
    }
  }
}
