package io.duewheel;

import org.jspecify.annotations.Nullable;

/**
 * Why a job is not running.
 *
 * @param sentence the reason, and what would let the job run, for people
 * @param blocker the id of the job that it waits for, if it waits for one
 */
public record Why(Reason reason, String sentence, @Nullable String blocker) {

  /** The reason, for programs. */
  public enum Reason {
    RUNNING,
    FINISHED,
    DEAD,
    NOT_DUE,
    PAUSED,
    LIMITED,
    BEHIND_GROUP,
    AWAITS_PREREQUISITE,
    AWAITS_REPLACED_JOB,
    NO_WORKER,
    WORKERS_BUSY,
    ABOUT_TO_RUN
  }
}
