package io.duewheel;

import java.time.Duration;

/** Thrown by a handler to run the job again later. It spends no attempt. */
public final class Snooze extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Duration delay;

  private final boolean wholeType;

  public Snooze(Duration delay) {
    this(delay, false);
  }

  private Snooze(Duration delay, boolean wholeType) {
    super("snoozed for " + delay, null, false, false);
    this.delay = Due.after(delay).delay();
    this.wholeType = wholeType;
  }

  /**
   * Also keeps every worker from starting jobs of this type, in this queue, for as long. It is the
   * answer to a provider that says to back off, as with HTTP 429.
   */
  public static Snooze wholeType(Duration delay) {
    return new Snooze(delay, true);
  }

  public boolean holdsWholeType() {
    return wholeType;
  }

  public Duration delay() {
    return delay;
  }
}
