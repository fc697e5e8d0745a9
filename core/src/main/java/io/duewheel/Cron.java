package io.duewheel;

import io.duewheel.internal.schedule.CronPattern;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cron expression of 5 fields, or 6 with seconds first. The day fields and daylight saving behave
 * as in Debian's cron: a fixed time in a gap fires at the gap's end, one in a repeated hour fires
 * once, and an expression whose minute or hour starts with {@code *} follows real time.
 */
public final class Cron {
  private final String expression;
  private final CronPattern pattern;

  private Cron(String expression) {
    this.expression = expression;
    this.pattern = CronPattern.parse(expression);
  }

  /** Reads an expression, and refuses one that is malformed or can never fire. */
  public static Cron parse(String expression) {
    return new Cron(expression.strip().replaceAll("\\s+", " "));
  }

  /** The firings after this time, up to the year 9999. */
  public Stream<Instant> firingsAfter(Instant time, ZoneId zone) {
    return Stream.iterate(
            next(time, zone),
            Optional::isPresent,
            last -> last.flatMap(firing -> next(firing, zone)))
        .map(Optional::orElseThrow);
  }

  /** The first firing after this time. */
  public Optional<Instant> next(Instant after, ZoneId zone) {
    ZoneRules rules = zone.getRules();
    Instant start = after.truncatedTo(ChronoUnit.SECONDS);
    LocalDateTime from = LocalDateTime.ofInstant(start, zone).plusSeconds(1);
    // One stretch of constant offset at a time, within which local time runs evenly.
    while (true) {
      ZoneOffset offset = rules.getOffset(start);
      ZoneOffsetTransition entered = rules.previousTransition(start.plusSeconds(1));
      if (pattern.isFixedTime() && entered != null && from.isBefore(entered.getDateTimeBefore())) {
        from = entered.getDateTimeBefore();
      }
      LocalDateTime match = pattern.firstFrom(from);
      ZoneOffsetTransition end = rules.nextTransition(start);
      if (match == null || end == null || match.isBefore(end.getDateTimeBefore())) {
        return Optional.ofNullable(match).map(local -> local.toInstant(offset));
      }
      if (pattern.isFixedTime() && match.isBefore(end.getDateTimeAfter())) {
        return Optional.of(end.getInstant());
      }
      start = end.getInstant();
      from = end.getDateTimeAfter();
    }
  }

  @Override
  public String toString() {
    return expression;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cron cron && expression.equals(cron.expression);
  }

  @Override
  public int hashCode() {
    return expression.hashCode();
  }
}
