package io.duewheel.store;

/** A job's stored state, which also says what its {@code at} means. */
public enum Stage {
  /** At its due time. Whether that makes it scheduled or ready depends on the clock. */
  WAITING(7),
  /** At the end of its lease. */
  RUNNING(6),
  /** At its due time. */
  BLOCKED(5),
  /** At the time it died. */
  DEAD(4),
  /**
   * Succeeded, and out of retention's reach while a dependent needs it. At the time it finished.
   */
  NEEDED(3),
  /** At the time it finished. */
  SUCCEEDED(2),
  /** At the time it was cancelled. */
  CANCELLED(1);

  private static final Stage[] BY_CODE = {
    CANCELLED, SUCCEEDED, NEEDED, DEAD, BLOCKED, RUNNING, WAITING
  };

  private final int code;

  Stage(int code) {
    this.code = code;
  }

  /** The stored number. Waiting is highest, since B-trees append fastest at their right edge. */
  public int code() {
    return code;
  }

  public static Stage of(int code) {
    return BY_CODE[code - 1];
  }

  /** Whether retention may drop the job. */
  public boolean isHistory() {
    return this == SUCCEEDED || this == CANCELLED;
  }

  /** Whether the job will never run again. */
  public boolean isOver() {
    return this == NEEDED || isHistory();
  }

  /** Whether the job has ended, perhaps to be retried by hand. */
  public boolean isFinished() {
    return this == DEAD || isOver();
  }
}
