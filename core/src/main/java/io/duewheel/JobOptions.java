package io.duewheel;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Options as they were set, where null leaves the choice to the next level: a job's own options
 * come first, then those of the type that its worker handles, then {@link #DEFAULTS}.
 */
public record JobOptions(
    @Nullable Integer priority,
    @Nullable Integer maxAttempts,
    @Nullable Backoff backoff,
    @Nullable Duration timeout,
    @Nullable Duration lease,
    @Nullable Duration keepKeyFor) {

  public static final JobOptions NONE = new JobOptions(null, null, null, null, null, null);

  public static final JobOptions DEFAULTS =
      new JobOptions(
          5,
          25,
          new Backoff(Duration.ofSeconds(2), Duration.ofHours(6)),
          Duration.ofHours(1),
          Duration.ofSeconds(30),
          Duration.ZERO);

  /** These options, with each unset one taken from {@code fallback}. */
  public JobOptions orElse(JobOptions fallback) {
    return new JobOptions(
        priority != null ? priority : fallback.priority,
        maxAttempts != null ? maxAttempts : fallback.maxAttempts,
        backoff != null ? backoff : fallback.backoff,
        timeout != null ? timeout : fallback.timeout,
        lease != null ? lease : fallback.lease,
        keepKeyFor != null ? keepKeyFor : fallback.keepKeyFor);
  }

  /** One option as set here, or else its default. */
  public <V> V orDefault(Function<JobOptions, @Nullable V> option) {
    V value = option.apply(this);
    return value != null ? value : requireNonNull(option.apply(DEFAULTS));
  }
}
