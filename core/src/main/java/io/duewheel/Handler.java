package io.duewheel;

/**
 * Does the work of one type of job. Delivery is at least once, so the work should be safe to
 * repeat; {@link RunningJob#id()} is the same on every attempt.
 */
@FunctionalInterface
public interface Handler<P> {

  /**
   * Returns to succeed. Throws {@link PermanentFailure} to fail for good, {@link Snooze} to run
   * later at no cost, and anything else to fail this attempt.
   */
  void handle(RunningJob<P> job) throws Exception;
}
