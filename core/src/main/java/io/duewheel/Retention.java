package io.duewheel;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long succeeded and cancelled jobs stay. Dead jobs stay until someone acts on them.
 *
 * @param keepFor the time from a job's end; zero drops it at once
 * @param newestPerQueue the most to keep in one queue, or null for any number
 */
public record Retention(Duration keepFor, @Nullable Integer newestPerQueue) {
  public Retention {
    InputLimits.duration("retention", keepFor, Duration.ZERO);
    if (newestPerQueue != null) {
      InputLimits.between("newestPerQueue", newestPerQueue, 1, 1_000_000);
    }
  }

  /** Keeps any number of jobs for this long. */
  public static Retention of(Duration keepFor) {
    return new Retention(keepFor, null);
  }
}
