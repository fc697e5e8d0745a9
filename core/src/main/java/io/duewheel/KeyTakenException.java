package io.duewheel;

/** A dead job was not retried, because another job now holds its key. */
public final class KeyTakenException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String holder;

  public KeyTakenException(String job, String holder) {
    super("job " + job + " cannot be retried: job " + holder + " now holds its key");
    this.holder = holder;
  }

  /** The id of the job that holds the key. */
  public String holder() {
    return holder;
  }
}
