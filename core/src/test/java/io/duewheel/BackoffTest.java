package io.duewheel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BackoffTest {
  private static final Backoff DEFAULT = JobOptions.DEFAULTS.backoff();

  @Property(seed = "8")
  void staysBetweenZeroAndTheCap(
      @ForAll @IntRange(min = 1, max = 1_000_000) int failures,
      @ForAll @DoubleRange(min = 0, max = 1) double chance) {
    assertThat(DEFAULT.after(failures, chance))
        .isPositive()
        .isLessThanOrEqualTo(Duration.ofHours(6));
  }

  @Test
  void doublesAndLosesUpToAFifthToJitter() {
    assertThat(DEFAULT.after(1, 0)).hasSeconds(2);
    assertThat(DEFAULT.after(4, 0)).hasSeconds(16);
    assertThat(DEFAULT.after(4, 1)).hasMillis(12_800);
  }

  @Test
  void theDefaultAttemptsSpanAboutThreeDays() {
    Duration total =
        IntStream.range(1, 25)
            .mapToObj(failures -> DEFAULT.after(failures, 0.5))
            .reduce(Duration.ZERO, Duration::plus);

    assertThat(total).isBetween(Duration.ofHours(60), Duration.ofHours(72));
  }
}
