package io.duewheel.internal.limit;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Limit;
import io.duewheel.Scope;
import io.duewheel.internal.codec.Micros;
import io.duewheel.store.Lane;
import io.duewheel.text.Rate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is set for one scope. Times are the store's.
 *
 * @param heldUntil the end of the wait that a handler asked for on behalf of its whole type
 * @param rateCount 0 for no rate
 * @param concurrency 0 for no limit
 * @param unordered for a per-group scope, whether the queue's groups are unordered
 */
public record Rule(
    Scope scope,
    boolean paused,
    long heldUntil,
    long rateCount,
    long ratePeriod,
    int concurrency,
    boolean unordered) {

  static Rule none(Scope scope) {
    return new Rule(scope, false, 0, 0, 0, 0, false);
  }

  public Optional<Limit> limit() {
    Rate rate = hasRate() ? new Rate(rateCount, Micros.toDuration(ratePeriod)) : null;
    return limits()
        ? Optional.of(new Limit(scope, rate, concurrency == 0 ? null : concurrency))
        : Optional.empty();
  }

  public boolean limits() {
    return hasRate() || concurrency > 0;
  }

  public boolean hasRate() {
    return rateCount > 0;
  }

  public Pacing pacing() {
    return new Pacing(rateCount, ratePeriod);
  }

  /** Whether the lane's jobs are in the scope. */
  public boolean covers(Lane lane) {
    return (scope.queue() == null || scope.queue().equals(lane.queue()))
        && (scope.type() == null || scope.type().equals(lane.type()));
  }

  boolean saysNothing(long now) {
    return !paused && heldUntil <= now && !limits() && !unordered;
  }

  Rule withPause(boolean paused, long heldUntil) {
    return new Rule(scope, paused, heldUntil, rateCount, ratePeriod, concurrency, unordered);
  }

  Rule withLimit(@Nullable Rate rate, @Nullable Integer most) {
    return new Rule(
        scope,
        paused,
        heldUntil,
        rate == null ? 0 : rate.count(),
        rate == null ? 0 : Micros.of(rate.period()),
        requireNonNullElse(most, 0),
        unordered);
  }

  Rule withUnordered(boolean unordered) {
    return new Rule(scope, paused, heldUntil, rateCount, ratePeriod, concurrency, unordered);
  }
}
