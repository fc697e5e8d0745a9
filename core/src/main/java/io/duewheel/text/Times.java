package io.duewheel.text;

import static io.duewheel.text.Words.refusal;
import static java.util.Objects.requireNonNullElse;

import io.duewheel.InputLimits;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as text: ISO 8601 with an offset or a zone, or Unix seconds. Nothing is guessed. */
public final class Times {
  private static final Pattern ISO =
      Pattern.compile(
          "(?i)(?<date>\\d{4}-\\d\\d-\\d\\d)"
              + "(?:[T ](?<time>\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
              + "(?: ?(?:(?<utc>Z|UTC|GMT)|(?<offset>[+-]\\d\\d(?::?\\d\\d){0,2}))"
              + "(?:\\[[\\w/+-]+])?)?)?");
  private static final Pattern COMPACT_DATE =
      Pattern.compile("20\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d(?:[0-2]\\d[0-5]\\d(?:[0-5]\\d)?)?");
  private static final BigDecimal END_OF_TIME =
      BigDecimal.valueOf(InputLimits.LATEST_TIME.getEpochSecond() + 1);
  private static final Pattern DATE_OR_UNIX_TIME =
      Pattern.compile("\\d+[-/].*|\\d{8,}(?:\\.\\d+)?");
  private static final String EXAMPLE = "2030-01-31T09:00:00+08:00";

  private Times() {}

  /**
   * Reads a time.
   *
   * @param zone where a time with no offset is meant; without it, such a time is refused
   */
  public static Instant parse(String text, @Nullable ZoneId zone) {
    String time = text.strip();
    BigDecimal seconds = Seconds.parse(time);
    Instant instant = seconds != null ? unix(time, seconds) : iso(time, zone);
    if (instant.isAfter(InputLimits.LATEST_TIME)) {
      throw refusal(time, "is past the limit, the year 9999");
    }
    return instant;
  }

  /** Reads a time, or a duration that counts back from {@code now}, such as {@code 2h}. */
  public static Instant parseOrAgo(String text, @Nullable ZoneId zone, Instant now) {
    return DATE_OR_UNIX_TIME.matcher(text.strip()).matches()
        ? parse(text, zone)
        : now.minus(Durations.parse(text));
  }

  /** Reads a zone's name, such as {@code Asia/Shanghai}, or a fixed offset. */
  public static ZoneId zone(String text) {
    try {
      return ZoneId.of(text.strip());
    } catch (DateTimeException e) {
      throw refusal(text, "is not a time zone such as Asia/Shanghai, UTC or +08:00");
    }
  }

  /** Writes ISO 8601 in UTC. */
  public static String format(Instant time) {
    return time.toString();
  }

  /** Writes a zone's name, with {@code UTC} for Java's {@code Z}. */
  public static String format(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  private static Instant unix(String text, BigDecimal seconds) {
    // As Unix seconds, 20300131 is in 1970, and its job would run at once.
    if (COMPACT_DATE.matcher(text).matches()) {
      throw refusal(text, "looks like a date, not Unix seconds; write it like " + EXAMPLE);
    }
    if (seconds.compareTo(END_OF_TIME) >= 0) {
      throw refusal(text, "looks like milliseconds; give Unix seconds, up to the year 9999");
    }
    Duration sinceEpoch = Seconds.toDuration(seconds);
    return Instant.EPOCH.plus(sinceEpoch);
  }

  private static Instant iso(String text, @Nullable ZoneId zone) {
    Matcher parts = ISO.matcher(text);
    if (!parts.matches()) {
      throw refusal(text, "is not a time such as " + EXAMPLE + " (years to 9999), or Unix seconds");
    }
    LocalDateTime local;
    try {
      String time = requireNonNullElse(parts.group("time"), "00:00").replace(',', '.');
      local = LocalDate.parse(parts.group("date")).atTime(LocalTime.parse(time));
      if (parts.group("utc") != null || parts.group("offset") != null) {
        return local.toInstant(ZoneOffset.of(requireNonNullElse(parts.group("offset"), "Z")));
      }
    } catch (DateTimeException e) {
      throw refusal(
          text, "is an impossible time: " + requireNonNullElse(e.getCause(), e).getMessage());
    }
    if (zone == null) {
      throw refusal(text, "has no offset; add one, as in " + EXAMPLE + ", or give a zone");
    }
    return parts.group("time") == null
        ? local.toLocalDate().atStartOfDay(zone).toInstant()
        : inZone(text, local, zone);
  }

  private static Instant inZone(String text, LocalDateTime local, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw refusal(text, "does not exist in " + zone + ": the clocks skip it");
    }
    if (offsets.size() > 1) {
      throw refusal(
          text,
          "happens twice in %s; add the offset %s or %s"
              .formatted(zone, offsets.get(0), offsets.get(1)));
    }
    return local.toInstant(offsets.get(0));
  }
}
