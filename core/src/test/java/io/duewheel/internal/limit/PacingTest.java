package io.duewheel.internal.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PacingTest {
  private static final long SECOND = 1_000_000;

  @Property(tries = 100, seed = "21")
  void noPeriodHoldsMoreThanTheCountAndFewHoldLess(
      @ForAll @IntRange(min = 1, max = 3000) int count, @ForAll long seed) {
    Random random = new Random(seed);
    Pacing pacing = new Pacing(count, SECOND);
    List<Long> starts = new ArrayList<>();
    long spentUntil = 0;
    for (long now = 100 * SECOND; now < 110 * SECOND; ) {
      int available = pacing.available(spentUntil, now);
      assertThat(available).isPositive();
      spentUntil = pacing.spend(spentUntil, now, available);
      starts.addAll(Collections.nCopies(available, now));
      now = Math.max(now, pacing.nextAt(spentUntil)) + random.nextInt(5000);
    }

    for (int i = count; i < starts.size(); i++) {
      assertThat(starts.get(i) - starts.get(i - count)).isGreaterThanOrEqualTo(SECOND - 1);
    }
    assertThat((double) starts.size()).isGreaterThanOrEqualTo(0.98 * 10 * count);
  }

  @Test
  void aRaisedRateAppliesAtOnce() {
    long spentUntil = new Pacing(1, 86_400 * SECOND).spend(0, 1_000_000 * SECOND, 1);

    assertThat(new Pacing(100, SECOND).available(spentUntil, 1_000_001 * SECOND)).isPositive();
  }
}
