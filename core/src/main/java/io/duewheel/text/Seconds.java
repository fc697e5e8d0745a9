package io.duewheel.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decimal numbers of seconds, kept exact: a double cannot hold a Unix time to the nanosecond. */
final class Seconds {
  // The digits are bounded, since the cost of BigDecimal arithmetic grows with them.
  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,30}(?:\\.\\d{1,30})?(?:[eE][+-]?\\d{1,2})?");

  private Seconds() {}

  /** The number that the text is, or null if it is anything else. */
  static @Nullable BigDecimal parse(String text) {
    return NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
  }

  static BigDecimal of(Duration duration) {
    return BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
  }

  /** Rounds up, so that nothing falls due early. */
  static Duration toDuration(BigDecimal seconds) {
    BigDecimal[] parts =
        seconds.setScale(9, RoundingMode.CEILING).divideAndRemainder(BigDecimal.ONE);
    return Duration.ofSeconds(parts[0].longValueExact(), parts[1].movePointRight(9).longValue());
  }
}
