package io.duewheel;

import org.jspecify.annotations.Nullable;

/** The store could not do what was asked. The message is one line, and holds no password. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the call failed. */
  public enum Reason {
    /** The store is out of reach or busy. A write may or may not have landed. */
    UNAVAILABLE,
    /** The store said no, and will until someone steps in. */
    REFUSED,
    /** The store cannot hold one of the values that it was sent. */
    BAD_VALUE
  }

  private final Reason reason;

  public StoreException(Reason reason, String message, @Nullable Throwable cause) {
    super(message.strip().replaceAll("\\s*\\R\\s*", " "), cause);
    this.reason = reason;
  }

  public static StoreException unavailable(String message, @Nullable Throwable cause) {
    return new StoreException(Reason.UNAVAILABLE, message, cause);
  }

  public static StoreException refused(String message, @Nullable Throwable cause) {
    return new StoreException(Reason.REFUSED, message, cause);
  }

  public Reason reason() {
    return reason;
  }

  /** Whether the same call may succeed later with nobody stepping in. */
  public boolean isTemporary() {
    return reason == Reason.UNAVAILABLE;
  }
}
