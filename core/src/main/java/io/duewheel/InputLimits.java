package io.duewheel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;

/** The stated limits on input, and the checks that refuse what lies past them. */
public final class InputLimits {
  public static final int PAYLOAD_BYTES = 1 << 20;
  public static final int NESTING = 200;
  public static final int NAME_BYTES = 128;
  public static final int KEY_BYTES = 512;
  public static final int ERROR_BYTES = 16 << 10;

  /** The most jobs and prerequisites, counted together, in a call whose jobs name each other. */
  public static final int GRAPH_SIZE = 500_000;

  /** The most payload bytes in such a call. */
  public static final int GRAPH_BYTES = 64 << 20;

  public static final Instant LATEST_TIME = Instant.parse("9999-12-31T23:59:59.999999Z");

  private static final Duration LONGEST_SETTING = Duration.ofDays(36_500);

  private InputLimits() {}

  static String name(String what, String name) {
    return text(what, name, NAME_BYTES);
  }

  static String key(String key) {
    return text("key", key, KEY_BYTES);
  }

  static String group(String group) {
    return text("group", group, KEY_BYTES);
  }

  static Instant time(String what, Instant time) {
    if (time.isAfter(LATEST_TIME)) {
      throw new IllegalArgumentException(what + " " + time + " is past the limit, the year 9999");
    }
    return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time;
  }

  static Duration duration(String what, Duration value, Duration least) {
    if (value.compareTo(least) < 0 || value.compareTo(LONGEST_SETTING) > 0) {
      throw new IllegalArgumentException(
          "%s must be between %s ms and 100 years, not %s"
              .formatted(what, least.toMillis(), value));
    }
    return value;
  }

  static Duration lease(Duration lease) {
    return duration("lease", lease, Duration.ofMillis(100));
  }

  static int between(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s must be between %s and %s, not %s".formatted(what, least, most, value));
    }
    return value;
  }

  private static String text(String what, String text, int mostBytes) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException(what + " is empty");
    }
    if (text.length() > mostBytes || text.getBytes(UTF_8).length > mostBytes) {
      throw new IllegalArgumentException(
          what + " is longer than the limit of " + mostBytes + " bytes");
    }
    // UTF-8 would fold lone surrogates together, and NUL cannot pass through a process environment.
    if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      throw new IllegalArgumentException(what + " contains a NUL or a lone surrogate");
    }
    return text;
  }
}
