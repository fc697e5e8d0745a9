package io.duewheel.internal.schedule;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The local times that a cron expression matches. Time zones are {@link Cron}'s concern. */
public final class CronPattern {
  private static final int MOST_CHARACTERS = 1000;

  /**
   * Dates fall on the same weekdays every 28 years, or 40 across a century without its leap day.
   */
  private static final int YEARS_TO_REPEAT = 40;

  private static final Map<String, String> SHORTHANDS =
      Map.of(
          "@YEARLY", "0 0 1 1 *",
          "@ANNUALLY", "0 0 1 1 *",
          "@MONTHLY", "0 0 1 * *",
          "@WEEKLY", "0 0 * * 0",
          "@DAILY", "0 0 * * *",
          "@MIDNIGHT", "0 0 * * *",
          "@HOURLY", "0 * * * *");

  private final long seconds;
  private final long minutes;
  private final long hours;
  private final long months;
  private final Predicate<LocalDate> days;
  private final boolean fixedTime;

  private CronPattern(List<String> fields) {
    seconds = CronField.SECOND.list(fields.get(0));
    minutes = CronField.MINUTE.list(fields.get(1));
    hours = CronField.HOUR.list(fields.get(2));
    days = CronDays.parse(fields.get(3), fields.get(5));
    months = CronField.MONTH.list(fields.get(4));
    fixedTime = !fields.get(1).startsWith("*") && !fields.get(2).startsWith("*");
  }

  /** Reads fields that are separated by single spaces. */
  public static CronPattern parse(String expression) {
    if (expression.length() > MOST_CHARACTERS) {
      throw new IllegalArgumentException(
          "the cron expression is longer than the limit of " + MOST_CHARACTERS + " characters");
    }
    String text = expression.toUpperCase(Locale.ROOT);
    if (text.startsWith("@") && !SHORTHANDS.containsKey(text)) {
      throw new IllegalArgumentException(
          "the cron expression \""
              + expression
              + "\" is not one of @yearly, @monthly, @weekly, @daily and @hourly");
    }
    List<String> fields =
        new ArrayList<>(List.of(SHORTHANDS.getOrDefault(text, text).split(" ", -1)));
    if (fields.size() == 5) {
      fields.add(0, "0");
    } else if (fields.size() != 6) {
      throw new IllegalArgumentException(
          "a cron expression has 5 fields (minute, hour, day of month, month, day of week), or 6 with seconds first, not "
              + (text.isEmpty() ? 0 : fields.size()));
    }
    CronPattern pattern = new CronPattern(fields);
    if (pattern.firstFrom(LocalDate.EPOCH.atStartOfDay()) == null) {
      throw new IllegalArgumentException(
          "the cron expression never fires: no date has day of month %s, month %s and day of week %s"
              .formatted(fields.get(3), fields.get(4), fields.get(5)));
    }
    return pattern;
  }

  /** Whether it names a time on the clock, rather than a rhythm that runs on when clocks change. */
  public boolean isFixedTime() {
    return fixedTime;
  }

  /** The first match at or after a whole second, or null if there is none up to the year 9999. */
  public @Nullable LocalDateTime firstFrom(LocalDateTime from) {
    int lastYear = Math.min(9999, from.getYear() + YEARS_TO_REPEAT);
    LocalTime earliest = from.toLocalTime();
    for (LocalDate date = from.toLocalDate(); date.getYear() <= lastYear; date = date.plusDays(1)) {
      LocalTime time =
          (months >>> date.getMonthValue() & 1) != 0 && days.test(date)
              ? firstTimeFrom(earliest)
              : null;
      if (time != null) {
        return date.atTime(time);
      }
      earliest = LocalTime.MIDNIGHT;
    }
    return null;
  }

  private @Nullable LocalTime firstTimeFrom(LocalTime from) {
    for (int hour = next(hours, from.getHour()); hour < 24; hour = next(hours, hour + 1)) {
      boolean sameHour = hour == from.getHour();
      for (int minute = next(minutes, sameHour ? from.getMinute() : 0);
          minute < 60;
          minute = next(minutes, minute + 1)) {
        int second = next(seconds, sameHour && minute == from.getMinute() ? from.getSecond() : 0);
        if (second < 60) {
          return LocalTime.of(hour, minute, second);
        }
      }
    }
    return null;
  }

  /** The lowest set bit at or above {@code from}, or 64. */
  private static int next(long bits, int from) {
    return Long.numberOfTrailingZeros(bits & (-1L << from));
  }
}
