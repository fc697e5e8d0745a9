package io.duewheel;

import java.time.Duration;

/** Thrown by a handler to run the job again later. It spends no attempt. */
public final class Snooze extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Duration delay;

  public Snooze(Duration delay) {
    super("snoozed for " + delay, null, false, false);
    this.delay = Due.after(delay).delay();
  }

  public Duration delay() {
    return delay;
  }
}
