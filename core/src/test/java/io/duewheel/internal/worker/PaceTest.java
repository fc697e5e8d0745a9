package io.duewheel.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final long MILLI = 1_000_000;

  private final Pace pace = new Pace();

  @Test
  void slowJobsEarnNoPrefetch() {
    IntStream.range(0, 100).forEach(job -> pace.finished(2000 * MILLI));

    assertThat(pace.prefetch(MILLI)).isZero();
  }

  @Test
  void quickJobsEarnAboutAMomentsWorth() {
    int prefetch = 0;
    for (long now = MILLI; now <= 500 * MILLI; now += MILLI) {
      IntStream.range(0, 4).forEach(job -> pace.finished(MILLI));
      prefetch = pace.prefetch(now);
    }

    assertThat(prefetch).as("25 ms at 4 jobs a millisecond").isBetween(90, 100);
  }

  @Test
  void itIsForgottenAfterAPause() {
    IntStream.range(0, 100_000).forEach(job -> pace.finished(1000));

    assertThat(pace.prefetch(MILLI)).isEqualTo(2000);
    assertThat(pace.prefetch(1000 * MILLI)).isZero();
  }
}
