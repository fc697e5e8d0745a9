package io.duewheel;

/** Fails an attempt like any exception, but records only this message and no stack trace. */
public final class TemporaryFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TemporaryFailure(String message) {
    super(message, null, false, false);
  }
}
