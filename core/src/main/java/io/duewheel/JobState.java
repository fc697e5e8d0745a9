package io.duewheel;

/** Where a job stands. */
public enum JobState {
  /** A worker holds it. */
  RUNNING,
  /** Due, and waiting for a worker. */
  READY,
  /** Not due yet, or waiting for a retry. */
  SCHEDULED,
  /** Waiting for another job. */
  BLOCKED,
  /** Failed for good. It stays until someone retries, cancels or deletes it. */
  DEAD,
  SUCCEEDED,
  CANCELLED
}
