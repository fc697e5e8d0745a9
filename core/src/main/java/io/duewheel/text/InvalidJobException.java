package io.duewheel.text;

import org.jspecify.annotations.Nullable;

/** A job object was refused. The message says where it stands in the input, and why. */
public final class InvalidJobException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final @Nullable String field;

  InvalidJobException(String message, @Nullable String field, Throwable cause) {
    super(message, cause);
    this.field = field;
  }

  /** The field at fault, unless the fault lies outside any field. */
  public @Nullable String field() {
    return field;
  }
}
