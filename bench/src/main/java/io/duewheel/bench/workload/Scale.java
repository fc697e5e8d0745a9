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
  public static final Scale FULL = new Scale(3, 1);

  /** Shows that everything works. Its figures mean nothing. */
  public static final Scale SMOKE = new Scale(1, 200);

  private static final int FIRST_WARM_UP_JOBS = 2000;
  private static final double SHORTEST_SECONDS = 3;
  private static final double AIMED_SECONDS = 3.6;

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
   * shorter runs that lead up to that size are the warm-up.
   *
   * @param fewest the fewest jobs in a run that counts
   * @param most the most jobs in a run, which then counts however short it is
   * @param run runs this many jobs and returns the seconds taken
   */
  double medianRate(int fewest, int most, IntToDoubleFunction run) {
    int floor = jobs(Math.max(fewest, FIRST_WARM_UP_JOBS));
    int ceiling = Math.max(floor, jobs(most));
    int count = jobs(FIRST_WARM_UP_JOBS);
    List<Double> rates = new ArrayList<>();
    for (boolean warm = false; rates.size() < runs; warm = true) {
      double seconds = run.applyAsDouble(count);
      boolean longEnough = seconds >= SHORTEST_SECONDS / shrink || count == ceiling;
      if (warm && longEnough && count >= floor) {
        rates.add(count / seconds);
      }
      double aimed = Math.max(floor, count / seconds * AIMED_SECONDS / shrink);
      count = (int) Math.min(Math.min(aimed, count * 15.0), ceiling);
    }
    return median(rates);
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
