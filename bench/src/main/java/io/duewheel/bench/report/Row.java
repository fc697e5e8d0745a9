package io.duewheel.bench.report;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.servers.Store;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * One result.
 *
 * @param runs how many runs the value is the median of
 * @param value null if the run failed
 * @param target the bound that Duewheel is to keep, if it has one here
 * @param failure why the run gave no figure
 */
public record Row(
    Store store,
    String workload,
    Contender system,
    Unit unit,
    int runs,
    @Nullable Double value,
    @Nullable Reference reference,
    @Nullable Target target,
    @Nullable String failure) {

  /** A bound on the ratio, or else on the figure itself. The unit says which side is better. */
  public record Target(double bound, boolean onRatio) {
    public static Target ratio(double bound) {
      return new Target(bound, true);
    }

    public static Target figure(double bound) {
      return new Target(bound, false);
    }
  }

  /** What tells one figure from the others. */
  public static String key(Store store, String workload, Contender system) {
    return store.id() + " " + workload + " " + system;
  }

  /** This row with a ratio and a target. */
  public Row against(@Nullable Reference reference, @Nullable Target target) {
    return new Row(store, workload, system, unit, runs, value, reference, target, failure);
  }

  @Nullable Double ratio() {
    return value == null || reference == null ? null : value / reference.value();
  }

  /** Null where there is no target, or no ratio to hold against it. */
  @Nullable Boolean met() {
    if (target == null) {
      return null;
    }
    if (value == null) {
      return false;
    }
    Double achieved = target.onRatio() ? ratio() : value;
    return achieved == null ? null : !unit.isBetter(target.bound(), achieved);
  }

  String targetText() {
    if (target == null) {
      return "";
    }
    String bound =
        BigDecimal.valueOf(target.bound())
            .setScale(2, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString();
    return unit.boundSign() + " " + bound + (target.onRatio() ? "x" : " " + unit.label());
  }
}
