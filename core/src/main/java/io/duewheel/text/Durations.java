package io.duewheel.text;

import static io.duewheel.text.Words.refusal;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as text: {@code 500ms}, {@code 1h30m}, {@code 10d}, {@code PT30M}, or bare seconds. */
public final class Durations {
  private record Unit(String symbol, Duration length) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", Duration.ofDays(1)),
          new Unit("h", Duration.ofHours(1)),
          new Unit("m", Duration.ofMinutes(1)),
          new Unit("s", Duration.ofSeconds(1)),
          new Unit("ms", Duration.ofMillis(1)));

  private static final String AMOUNT = "(\\d{1,30}(?:[.]\\d{1,30})?)";

  /** One group for each of {@link #UNITS}. A capital M is left out: it could mean months. */
  private static final Pattern SHORT =
      Pattern.compile(
          "(?=\\d)(?:# ?[dD] ?)?(?:# ?[hH] ?)?(?:# ?m ?)?(?:# ?[sS] ?)?(?:# ?ms)?"
              .replace("#", AMOUNT));

  private static final Pattern ISO =
      Pattern.compile("(?i)P(?=.)(?:#D)?(?:T(?=.)(?:#H)?(?:#M)?(?:#S)?)?".replace("#", AMOUNT));
  private static final Pattern CALENDAR =
      Pattern.compile("(?i:P[^T]*[YMW].*)|[\\d.]+ ?(?:M|(?i:w|weeks?|mo|months?|y|years?))");
  private static final BigDecimal LONGEST =
      Seconds.of(ChronoUnit.MILLENNIA.getDuration().multipliedBy(10));

  private Durations() {}

  /** Reads a duration of zero or more. A day is 24 hours. */
  public static Duration parse(String text) {
    BigDecimal seconds = seconds(text.strip());
    if (seconds.compareTo(LONGEST) > 0) {
      throw refusal(text, "is longer than the limit of 10,000 years");
    }
    return Seconds.toDuration(seconds);
  }

  private static BigDecimal seconds(String text) {
    BigDecimal bare = Seconds.parse(text);
    if (bare != null) {
      return bare;
    }
    for (Pattern form : List.of(SHORT, ISO)) {
      Matcher amounts = form.matcher(text);
      if (amounts.matches()) {
        return sum(amounts);
      }
    }
    if (text.startsWith("-")) {
      throw refusal(text, "is negative; a duration is zero or more");
    }
    if (CALENDAR.matcher(text).matches()) {
      throw refusal(text, "counts weeks, months or years; write days (30d) or minutes (30m)");
    }
    throw refusal(text, "is not a duration such as 500ms, 90s, 1h30m, 10d or PT30M");
  }

  private static BigDecimal sum(Matcher amounts) {
    BigDecimal seconds = BigDecimal.ZERO;
    for (int i = 0; i < amounts.groupCount(); i++) {
      String amount = amounts.group(i + 1);
      if (amount != null) {
        seconds = seconds.add(new BigDecimal(amount).multiply(Seconds.of(UNITS.get(i).length())));
      }
    }
    return seconds;
  }

  /** Writes a duration of zero or more so that {@link #parse} gives it back exactly. */
  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    Duration rest = duration;
    for (Unit unit : UNITS.subList(0, UNITS.size() - 1)) {
      long count = rest.dividedBy(unit.length());
      if (count > 0) {
        text.append(count).append(unit.symbol());
        rest = rest.minus(unit.length().multipliedBy(count));
      }
    }
    if (!rest.isZero()) {
      text.append(BigDecimal.valueOf(rest.toNanos(), 6).stripTrailingZeros().toPlainString());
      text.append("ms");
    }
    return text.isEmpty() ? "0s" : text.toString();
  }

  /** Writes a duration for a reader, cut to its two largest units and to whole seconds past 1 s. */
  public static String approximate(Duration duration) {
    ChronoUnit precision;
    if (duration.toDays() > 0) {
      precision = ChronoUnit.HOURS;
    } else if (duration.toHours() > 0) {
      precision = ChronoUnit.MINUTES;
    } else {
      precision = duration.toSeconds() > 0 ? ChronoUnit.SECONDS : ChronoUnit.MILLIS;
    }
    return format(duration.isNegative() ? Duration.ZERO : duration.truncatedTo(precision));
  }
}
