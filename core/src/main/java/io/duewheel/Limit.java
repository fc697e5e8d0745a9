package io.duewheel;

import io.duewheel.text.Rate;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A limit across all workers. Jobs that wait for it use no thread and no attempt.
 *
 * @param rate how often jobs may start; starts are spread evenly over the period
 * @param concurrency how many may run at once
 */
public record Limit(Scope scope, @Nullable Rate rate, @Nullable Integer concurrency) {
  public Limit {
    if (scope.queue() == null) {
      throw new IllegalArgumentException("a limit needs a queue");
    }
    if (rate == null && concurrency == null) {
      throw new IllegalArgumentException("a limit needs a rate or a concurrency");
    }
    if (rate != null) {
      InputLimits.duration("the period of a rate", rate.period(), Duration.ofMillis(1));
    }
    if (concurrency != null) {
      InputLimits.between("concurrency", concurrency, 1, 1_000_000);
    }
  }

  public static Limit rate(Scope scope, long count, Duration period) {
    return new Limit(scope, new Rate(count, period), null);
  }

  public static Limit concurrency(Scope scope, int concurrency) {
    return new Limit(scope, null, concurrency);
  }
}
