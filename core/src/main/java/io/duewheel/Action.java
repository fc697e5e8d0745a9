package io.duewheel;

/** Something to do to an existing job. */
public sealed interface Action {

  /**
   * Cancels a waiting or dead job, after which no attempt starts. A running job answers {@link
   * Outcome#RUNNING}: its handler is interrupted within about a second, and it is not retried.
   */
  static Action cancel() {
    return new Cancel();
  }

  /** Gives a waiting job a new due time. */
  static Action reschedule(Due due) {
    return new Reschedule(due);
  }

  /**
   * Runs a dead job again now with fresh attempts, or ends the wait of a job that is backing off.
   * Throws {@link KeyTakenException} if another job has taken a dead job's key.
   */
  static Action retry() {
    return new Retry();
  }

  /** Cancels a job and removes it with its history. A running job is only cancelled. */
  static Action delete() {
    return new Delete();
  }

  /** See {@link #cancel()}. */
  record Cancel() implements Action {}

  /** See {@link #reschedule}. */
  record Reschedule(Due due) implements Action {}

  /** See {@link #retry()}. */
  record Retry() implements Action {}

  /** See {@link #delete()}. */
  record Delete() implements Action {}
}
