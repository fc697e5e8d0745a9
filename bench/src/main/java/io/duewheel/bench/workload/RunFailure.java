package io.duewheel.bench.workload;

/** A run that gives no figure: a job was lost, repeated or early, or the system broke down. */
final class RunFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  RunFailure(String message) {
    super(message);
  }

  RunFailure(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }
}
