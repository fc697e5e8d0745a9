package io.duewheel.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.InputLimits;
import io.duewheel.PermanentFailure;
import io.duewheel.TemporaryFailure;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Turns what a handler threw into text that every store can hold. */
public final class ErrorText {
  private static final String CUT = "… (cut)";

  private ErrorText() {}

  /**
   * The message of one of our own failures, or else the stack trace; valid and within the limit.
   */
  public static String of(Throwable error) {
    try {
      return cut(describe(error));
    } catch (RuntimeException | Error brokenException) {
      return error.getClass().getName();
    }
  }

  private static String describe(Throwable error) {
    if (error instanceof PermanentFailure || error instanceof TemporaryFailure) {
      Throwable cause = error.getCause();
      return error.getMessage() + (cause == null ? "" : "\nCaused by: " + describe(cause));
    }
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    // The frames below the handler are the same for every job.
    int engineFrames = trace.getBuffer().indexOf("\tat io.duewheel.internal.worker.");
    boolean lastPart =
        engineFrames >= 0 && error.getCause() == null && error.getSuppressed().length == 0;
    return (lastPart ? trace.getBuffer().substring(0, engineFrames) : trace.toString())
        .stripTrailing();
  }

  /** Cuts between characters. A lone surrogate becomes a question mark. */
  public static String cut(String text) {
    byte[] bytes =
        text.substring(0, Math.min(text.length(), InputLimits.ERROR_BYTES + 1)).getBytes(UTF_8);
    if (bytes.length <= InputLimits.ERROR_BYTES) {
      return new String(bytes, UTF_8);
    }
    int end = InputLimits.ERROR_BYTES - CUT.getBytes(UTF_8).length;
    while ((bytes[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, UTF_8) + CUT;
  }
}
