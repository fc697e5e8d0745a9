package io.duewheel.text;

import static io.duewheel.text.Words.refusal;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** So many in a period: {@code 10/s}, {@code 100/m}, {@code 5/30s}. A bare number is per second. */
public record Rate(long count, Duration period) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,15})(?: ?/ ?(.+))?");

  public Rate {
    if (count < 1 || period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("a rate needs a count and a period above zero");
    }
  }

  /** Reads a rate. */
  public static Rate parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw refusal(text, "is not a rate such as 10/s, 100/m or 5/30s");
    }
    String period = parts.group(2) == null ? "s" : parts.group(2);
    Duration length;
    try {
      length = Durations.parse(period.matches("[a-zA-Z]+") ? "1" + period : period);
    } catch (IllegalArgumentException e) {
      throw refusal(text, "has a bad period; write s, m, h, d or a duration such as 30s");
    }
    return new Rate(Long.parseLong(parts.group(1)), length);
  }

  /** The average number in a second. */
  public double perSecond() {
    return count / Seconds.of(period).doubleValue();
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    return count + "/" + Durations.format(period).replaceFirst("^1(?=[a-z]+$)", "");
  }
}
