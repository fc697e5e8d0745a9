package io.duewheel;

import org.jspecify.annotations.Nullable;

/** Thrown by a handler when another attempt cannot help. The job is dead at once. */
public final class PermanentFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public PermanentFailure(String message) {
    this(message, null);
  }

  public PermanentFailure(String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
  }
}
