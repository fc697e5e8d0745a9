package io.duewheel.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateTest {
  @ParameterizedTest
  @CsvSource({"10/s, 10, 10/s", "120/1m, 2, 120/m", "15 / 30s, 0.5, 15/30s", "7, 7, 7/s"})
  void readsEachForm(String text, double perSecond, String written) {
    assertThat(Rate.parse(text).perSecond()).isEqualTo(perSecond);
    assertThat(Rate.parse(text)).hasToString(written);
  }

  @ParameterizedTest
  @CsvSource({"fast, not a rate", "1.5/s, not a rate", "5/x, period", "0/s, zero", "5/0s, zero"})
  void refusesWithTheCause(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rate.parse(text))
        .withMessageContaining(cause);
  }

  @Property(seed = "5")
  void readsBackWhatItWrites(
      @ForAll @LongRange(min = 1, max = 1_000_000_000) long count,
      @ForAll @LongRange(min = 1, max = 200_000_000) long millis) {
    Rate rate = new Rate(count, Duration.ofMillis(millis));
    assertThat(Rate.parse(rate.toString())).isEqualTo(rate);
  }
}
