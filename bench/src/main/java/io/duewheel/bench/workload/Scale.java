package io.duewheel.bench.workload;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * How long and how often to measure.
 *
 * @param runs how many runs a median is taken of
 * @param shrink what every job count and duration is divided by
 */
public record Scale(int runs, int shrink) {
  /** Shows that everything works. Its figures mean nothing. */
  public static final Scale SMOKE = new Scale(1, 200);

  private static final double WARM_UP_SECONDS = 1;
  private static final double SHORTEST_SECONDS = 3;
  private static final double AIMED_SECONDS = 3.4;

  /** A short run understates the rate, and a run that then falls short of 3 s is wasted. */
  private static final double AIMED_SECONDS_AFTER_SHORT_RUN = 4.2;

  private static final double MOST_GROWTH = 30;

  int jobs(int full) {
    return Math.max(1, full / shrink);
  }

  Duration time(Duration full) {
    return full.dividedBy(shrink);
  }

  double median(DoubleSupplier run) {
    return median(DoubleStream.generate(run).limit(runs).boxed().toList());
  }

  /**
   * The median rate, in jobs per second, of runs that are sized to last a little over 3 s. The
   * shorter runs that lead up to that size are the warm-up, and last a second or more in all.
   *
   * @param first the jobs in the first run, which never counts
   * @param fewest the fewest jobs in a run that counts
   * @param most the most jobs in a run, which then counts however short it is
   * @param run runs this many jobs and returns the seconds taken
   */
  double medianRate(int first, int fewest, int most, IntToDoubleFunction run) {
    int ceiling = jobs(most);
    int count = Math.min(jobs(first), ceiling);
    double warmedFor = 0;
    List<Double> rates = new ArrayList<>();
    while (rates.size() < runs) {
      double seconds = run.applyAsDouble(count);
      boolean longEnough = seconds >= SHORTEST_SECONDS / shrink || count == ceiling;
      if (warmedFor >= WARM_UP_SECONDS / shrink && longEnough && count >= jobs(fewest)) {
        rates.add(count / seconds);
      }
      warmedFor += seconds;
      double aim = (longEnough ? AIMED_SECONDS : AIMED_SECONDS_AFTER_SHORT_RUN) / shrink;
      double aimed = Math.max(jobs(fewest), count * Math.min(aim / seconds, MOST_GROWTH));
      count = (int) Math.min(aimed, ceiling);
    }
    return median(rates);
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
