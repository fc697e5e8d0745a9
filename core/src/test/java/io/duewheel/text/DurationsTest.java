package io.duewheel.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "500ms, PT0.5S", "90s, PT90S", "1h30m, PT90M", "1h 30m, PT90M", "10d, P10D", "PT30M, PT30M",
    "p1dt2h, PT26H", "45, PT45S", "0, PT0S", "1.5h, PT90M", "0.25, PT0.25S", "1e3, PT1000S",
    "1m5ms, PT60.005S", "0.0000000001, PT0.000000001S"
  })
  void readsEachForm(String text, Duration expected) {
    assertThat(Durations.parse(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'', not a duration", "soon, not a duration", "1h30, not a duration", "30m1h, not a duration",
    "'1,5h', not a duration", "PT, not a duration", "1e999999999, not a duration", "-5s, negative",
    "1M, months", "P1M, months", "2w, weeks", "99999999999999999999d, limit"
  })
  void refusesWithTheCause(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Durations.parse(text))
        .withMessageContainingAll("'" + text + "'", cause);
  }

  @ParameterizedTest
  @CsvSource({"PT49H59M, 2d1h", "PT1H2M3S, 1h2m", "PT61.9S, 1m1s", "PT0.0129S, 12ms", "PT-1S, 0s"})
  void approximatesToTwoUnits(Duration duration, String expected) {
    assertThat(Durations.approximate(duration)).isEqualTo(expected);
  }

  @Property(seed = "1")
  void readsBackItsOwnFormAndIso(
      @ForAll @LongRange(max = 300_000_000_000L) long seconds,
      @ForAll @IntRange(max = 999_999_999) int nanos) {
    Duration duration = Duration.ofSeconds(seconds, nanos);
    assertThat(Durations.parse(Durations.format(duration))).isEqualTo(duration);
    assertThat(Durations.parse(duration.toString())).isEqualTo(duration);
  }

  @Property(seed = "2", tries = 5000)
  void anyTextIsReadOrRefusedByName(
      @ForAll @StringLength(max = 6) @Chars({'0', '9', '.', 'e', 'd', 'm', 's', 'P', 'T', 'M', '-'})
          String text) {
    try {
      assertThat(Durations.parse(text)).isGreaterThanOrEqualTo(Duration.ZERO);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageStartingWith("'" + text + "' ");
    }
  }
}
