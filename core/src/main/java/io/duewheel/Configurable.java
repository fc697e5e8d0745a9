package io.duewheel;

import java.time.Duration;

/**
 * The options that a {@link JobType} sets for all its jobs and a {@link JobRequest} for one. Each
 * method returns a changed copy.
 */
public abstract sealed class Configurable<T> permits JobType, JobRequest {
  private final JobOptions options;

  Configurable(JobOptions options) {
    this.options = options;
  }

  abstract T with(JobOptions options);

  /** The options that have been set. */
  public final JobOptions options() {
    return options;
  }

  /** From 0 to 9; among due jobs, higher is claimed first. The default is 5. */
  public final T priority(int priority) {
    InputLimits.between("priority", priority, 0, 9);
    return set(new JobOptions(priority, null, null, null, null, null));
  }

  /** How many attempts may fail before the job is dead. The default is 25. */
  public final T maxAttempts(int maxAttempts) {
    InputLimits.between("maxAttempts", maxAttempts, 1, 1_000_000);
    return set(new JobOptions(null, maxAttempts, null, null, null, null));
  }

  /** The wait between attempts. The default starts at 2 s and doubles up to 6 h. */
  public final T backoff(Backoff backoff) {
    return set(new JobOptions(null, null, backoff, null, null, null));
  }

  /** How long an attempt may run before it is interrupted and fails. The default is 1 h. */
  public final T timeout(Duration timeout) {
    InputLimits.duration("timeout", timeout, Duration.ofMillis(1));
    return set(new JobOptions(null, null, null, timeout, null, null));
  }

  /** How soon after its worker's crash the job runs again. The default is the worker's, 30 s. */
  public final T lease(Duration lease) {
    return set(new JobOptions(null, null, null, null, InputLimits.lease(lease), null));
  }

  /** How long the job goes on holding its key after it finishes. The default is not at all. */
  public final T keepKeyFor(Duration keepKeyFor) {
    InputLimits.duration("keepKeyFor", keepKeyFor, Duration.ZERO);
    return set(new JobOptions(null, null, null, null, null, keepKeyFor));
  }

  private T set(JobOptions changes) {
    return with(changes.orElse(options));
  }
}
