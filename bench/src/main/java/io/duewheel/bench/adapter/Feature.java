package io.duewheel.bench.adapter;

/** What a run uses besides plain jobs. Only Duewheel is asked for any of these. */
public enum Feature {
  NONE,
  /** The jobs take turns in 1,000 ordered groups. */
  THOUSAND_GROUPS,
  ONE_GROUP,
  /** The last job of a call waits for all the others. */
  FAN_IN,
  /** The queue has a rate and a concurrency that one worker cannot reach. */
  LOOSE_LIMIT,
  /** Bystanders have the handled type, and wait in a group behind a job that is due in a year. */
  BLOCKED_BYSTANDERS,
  /** Bystanders have a type that the worker handles, but that is paused. */
  PAUSED_BYSTANDERS;

  /** How many ordered groups the jobs take turns in; 0 for none. */
  public int groups() {
    return switch (this) {
      case THOUSAND_GROUPS -> 1000;
      case ONE_GROUP -> 1;
      default -> 0;
    };
  }
}
