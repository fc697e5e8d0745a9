package io.duewheel;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A cron daemon that wakes each minute and looks at the wall clock. It shares nothing with the
 * evaluator, not even a parser: each field is made up as a text and its meaning together.
 */
record ReferenceCron(Field minute, Field hour, Field day, Field month, Field weekday) {
  record Field(String text, IntPredicate has) {
    boolean isStarred() {
      return text.startsWith("*");
    }

    /** A field that often holds {@code near}, so that the expression fires when it matters. */
    static Field random(Random random, int least, int most, int near) {
      int step = random.nextInt(2, Math.max(4, most / 2));
      int from = random.nextInt(least, near + 1);
      int to = random.nextInt(near, most + 1);
      int any = random.nextInt(least, most + 1);
      return switch (random.nextInt(7)) {
        case 0 -> new Field("*", value -> true);
        case 1 -> new Field("*/" + step, value -> (value - least) % step == 0);
        case 2 -> new Field("" + near, value -> value == near);
        case 3 -> new Field("" + any, value -> value == any);
        case 4 -> new Field(any + "," + near, value -> value == any || value == near);
        case 5 -> new Field(from + "-" + to, value -> from <= value && value <= to);
        default ->
            new Field(
                from + "-" + to + "/" + step,
                value -> from <= value && value <= to && (value - from) % step == 0);
      };
    }
  }

  static ReferenceCron random(Random random, LocalDateTime near) {
    Field every = new Field("*", value -> true);
    int month = near.getMonthValue();
    return new ReferenceCron(
        Field.random(random, 0, 59, near.getMinute()),
        Field.random(random, 0, 23, near.getHour()),
        random.nextBoolean() ? every : Field.random(random, 1, 31, near.getDayOfMonth()),
        // With January in it, any day of the month exists, and the expression is not refused.
        random.nextBoolean()
            ? every
            : new Field("1," + month, value -> value == 1 || value == month),
        random.nextBoolean() ? every : Field.random(random, 0, 7, near.getDayOfWeek().getValue()));
  }

  /** The firings among consecutive minutes, but for the first. */
  List<Instant> firings(List<ZonedDateTime> minutes) {
    List<Instant> firings = new ArrayList<>();
    LocalDateTime latestSeen = minutes.get(0).toLocalDateTime();
    for (ZonedDateTime now : minutes.subList(1, minutes.size())) {
      LocalDateTime clock = now.toLocalDateTime();
      // A fixed time fires when the clock first reaches or passes it.
      boolean reached = false;
      while (latestSeen.isBefore(clock)) {
        latestSeen = latestSeen.plusMinutes(1);
        reached |= matches(latestSeen);
      }
      if ((minute.isStarred() || hour.isStarred()) ? matches(clock) : reached) {
        firings.add(now.toInstant());
      }
    }
    return firings;
  }

  private boolean matches(LocalDateTime clock) {
    int mondayIsOne = clock.getDayOfWeek().getValue();
    boolean onDay = day.has.test(clock.getDayOfMonth());
    boolean onWeekday = weekday.has.test(mondayIsOne) || weekday.has.test(mondayIsOne % 7);
    return minute.has.test(clock.getMinute())
        && hour.has.test(clock.getHour())
        && month.has.test(clock.getMonthValue())
        && ((day.isStarred() || weekday.isStarred()) ? (onDay && onWeekday) : (onDay || onWeekday));
  }

  String expression() {
    return Stream.of(minute, hour, day, month, weekday).map(Field::text).collect(joining(" "));
  }
}
