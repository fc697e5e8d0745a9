package io.duewheel.internal.schedule;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the two day fields of a cron expression. */
final class CronDays {
  private static final Pattern LAST_DAY = Pattern.compile("L(?:-([12]?\\d|30))?");
  private static final Pattern NEAREST_WEEKDAY = Pattern.compile("(L|\\d+)W");
  private static final Pattern LAST_OF_WEEKDAY = Pattern.compile("(\\w+)L");
  private static final Pattern NTH_OF_WEEKDAY = Pattern.compile("(\\w+)#(\\d+)");

  private CronDays() {}

  /** If both fields name days, either may match. If one starts with a star, both must. */
  static Predicate<LocalDate> parse(String days, String weekdays) {
    if (days.equals("?") && weekdays.replaceAll("[#/]\\d+", "").matches(".*\\d.*")) {
      throw CronField.WEEKDAY.refusal(
          weekdays,
          "is ambiguous beside ?, since Quartz numbers the days differently; use a name such as MON");
    }
    Predicate<LocalDate> day = anyOf(days, CronDays::day);
    Predicate<LocalDate> weekday = anyOf(weekdays, CronDays::weekday);
    return days.matches("[*?].*") || weekdays.matches("[*?].*")
        ? day.and(weekday)
        : day.or(weekday);
  }

  private static Predicate<LocalDate> anyOf(
      String list, Function<String, Predicate<LocalDate>> reader) {
    List<Predicate<LocalDate>> items =
        Arrays.stream((list.equals("?") ? "*" : list).split(",", -1)).map(reader).toList();
    return date -> items.stream().anyMatch(item -> item.test(date));
  }

  private static Predicate<LocalDate> day(String item) {
    Matcher last = LAST_DAY.matcher(item);
    if (last.matches()) {
      int before = last.group(1) == null ? 0 : Integer.parseInt(last.group(1));
      return date -> date.getDayOfMonth() == date.lengthOfMonth() - before;
    }
    Matcher nearest = NEAREST_WEEKDAY.matcher(item);
    if (nearest.matches()) {
      if (nearest.group(1).equals("L")) {
        return date -> isWeekdayNearest(date, date.lengthOfMonth());
      }
      int day = CronField.DAY.value(nearest.group(1));
      return date -> day <= date.lengthOfMonth() && isWeekdayNearest(date, day);
    }
    long bits = CronField.DAY.item(item);
    return date -> (bits >>> date.getDayOfMonth() & 1) != 0;
  }

  private static Predicate<LocalDate> weekday(String item) {
    Matcher last = LAST_OF_WEEKDAY.matcher(item);
    if (last.matches()) {
      return weekdays(last.group(1)).and(date -> date.getDayOfMonth() + 7 > date.lengthOfMonth());
    }
    Matcher nth = NTH_OF_WEEKDAY.matcher(item);
    if (nth.matches()) {
      if (!nth.group(2).matches("[1-5]")) {
        throw CronField.WEEKDAY.refusal(item, "needs a number from 1 to 5 after #");
      }
      int week = Integer.parseInt(nth.group(2));
      return weekdays(nth.group(1)).and(date -> (date.getDayOfMonth() + 6) / 7 == week);
    }
    return weekdays(item);
  }

  private static Predicate<LocalDate> weekdays(String item) {
    long bits = CronField.WEEKDAY.item(item);
    return date -> (bits >>> (date.getDayOfWeek().getValue() % 7) & 1) != 0;
  }

  /** Whether this is the Monday to Friday closest to a day, without leaving the month. */
  private static boolean isWeekdayNearest(LocalDate date, int day) {
    DayOfWeek weekday = date.withDayOfMonth(day).getDayOfWeek();
    int shift =
        switch (weekday) {
          case SATURDAY -> day == 1 ? 2 : -1;
          case SUNDAY -> day == date.lengthOfMonth() ? -2 : 1;
          default -> 0;
        };
    return date.getDayOfMonth() == day + shift;
  }
}
