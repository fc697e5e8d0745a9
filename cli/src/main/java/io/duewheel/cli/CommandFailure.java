package io.duewheel.cli;

/** A right call that failed, with the whole story in its message. The exit status is 1. */
final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  CommandFailure(String message) {
    super(message);
  }
}
