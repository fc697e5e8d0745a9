package io.duewheel.internal.schedule;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields of a cron expression, and the lists, ranges and steps that all of them take. */
enum CronField {
  SECOND("second", 0, 59),
  MINUTE("minute", 0, 59),
  HOUR("hour", 0, 23),
  DAY("day of month", 1, 31),
  MONTH("month", 1, 12),
  /** Both 0 and 7 are Sunday. */
  WEEKDAY("day of week", 0, 7);

  private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/(\\d{1,4}))?");
  private static final List<String> MONTHS =
      List.of(
          "JANUARY",
          "FEBRUARY",
          "MARCH",
          "APRIL",
          "MAY",
          "JUNE",
          "JULY",
          "AUGUST",
          "SEPTEMBER",
          "OCTOBER",
          "NOVEMBER",
          "DECEMBER");
  private static final List<String> WEEKDAYS =
      List.of("SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY");

  private final String label;
  private final int least;
  private final int most;

  CronField(String label, int least, int most) {
    this.label = label;
    this.least = least;
    this.most = most;
  }

  /** The values of a comma-separated list, as bits. */
  long list(String text) {
    return Arrays.stream(text.split(",", -1))
        .mapToLong(this::item)
        .reduce(0, (one, other) -> one | other);
  }

  /** The values of one item, as bits. A range may wrap, as in {@code FRI-MON}. */
  long item(String text) {
    Matcher parts = ITEM.matcher(text);
    if (!parts.matches()) {
      throw refusal(text, "is not a value, a range or a step");
    }
    int cycle = this == WEEKDAY ? 7 : most - least + 1;
    int step = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
    if (step < 1 || step > cycle) {
      throw refusal(text, "needs a step from 1 to " + cycle);
    }
    int first = parts.group(1) == null ? least : value(parts.group(1));
    boolean open = parts.group(1) == null || parts.group(3) != null;
    int last = parts.group(2) != null ? value(parts.group(2)) : open ? most : first;
    long bits = 0;
    for (int value = first; value <= (last < first ? last + cycle : last); value += step) {
      bits |= 1L << ((value - least) % cycle + least);
    }
    return bits;
  }

  int value(String text) {
    List<String> names = this == MONTH ? MONTHS : this == WEEKDAY ? WEEKDAYS : List.of();
    for (String name : names) {
      if (text.length() >= 3 && name.startsWith(text)) {
        return least + names.indexOf(name);
      }
    }
    int number = text.matches("\\d{1,4}") ? Integer.parseInt(text) : -1;
    if (number < least || number > most) {
      throw refusal(
          text,
          "is not "
              + (names.isEmpty() ? "" : "a name or ")
              + "a number from "
              + least
              + " to "
              + most);
    }
    return number;
  }

  IllegalArgumentException refusal(String text, String why) {
    return new IllegalArgumentException(
        "the cron expression's " + label + " \"" + text + "\" " + why);
  }
}
