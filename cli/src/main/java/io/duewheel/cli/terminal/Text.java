package io.duewheel.cli.terminal;

import java.util.Locale;
import org.jline.utils.WCWidth;

/** Makes any text safe to print on one line, and measures it in terminal columns. */
public final class Text {
  private Text() {}

  /** Spells out whatever a terminal would obey instead of show. */
  public static String escape(String text) {
    StringBuilder safe = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      switch (c) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> safe.append(isObeyed(c) ? "\\u%04x".formatted(c) : Character.toString(c));
      }
    }
    return safe.toString();
  }

  private static boolean isObeyed(int c) {
    boolean breaksOrReordersLine = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return Character.isISOControl(c) || breaksOrReordersLine;
  }

  /** The start of the text that fits in so many columns, with dots if it was cut. */
  public static String clip(String text, int columns) {
    if (width(text) <= columns) {
      return text;
    }
    int end = 0;
    for (int used = 0; ; end = text.offsetByCodePoints(end, 1)) {
      used += width(text.codePointAt(end));
      if (used > columns - 3) {
        return text.substring(0, end) + "...";
      }
    }
  }

  /** Such as {@code 1 job} or {@code 1,200 jobs}. */
  public static String jobs(long count) {
    return number(count) + (count == 1 ? " job" : " jobs");
  }

  /** A count with its thousands marked, the same in every locale. */
  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static int width(String text) {
    return text.codePoints().map(Text::width).sum();
  }

  private static int width(int c) {
    return Math.max(0, WCWidth.wcwidth(c));
  }
}
