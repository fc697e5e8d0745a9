package io.duewheel;

/** What came of an {@link Action}. Where a key reaches several jobs, the earliest of these wins. */
public enum Outcome {
  /** A worker holds the job. */
  RUNNING,
  CANCELLED,
  RESCHEDULED,
  RETRIED,
  DELETED,
  /** There is nothing to retry: the job has not failed. */
  WAITING,
  /** It is too late: the job has finished. */
  FINISHED,
  /** There is no such job. */
  ABSENT
}
