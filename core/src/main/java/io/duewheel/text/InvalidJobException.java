package io.duewheel.text;

import org.jspecify.annotations.Nullable;

/** A job object was refused. The message says where it stands in the input, and why. */
public final class InvalidJobException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final @Nullable String field;

  /** Takes the job's number within an array, or 0 outside one. */
  InvalidJobException(
      int line, long number, @Nullable String field, String problem, @Nullable Throwable cause) {
    super(
        "line "
            + line
            + (number > 0 ? ", job " + number : "")
            + (field == null ? "" : ", field " + Words.quote(field))
            + ": "
            + problem,
        cause);
    this.field = field;
  }

  /** The field at fault, unless the fault lies outside any field. */
  public @Nullable String field() {
    return field;
  }
}
