package io.duewheel.internal.query;

import io.duewheel.JobState;
import io.duewheel.internal.codec.Ids;
import io.duewheel.store.Position;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a listing goes on.
 *
 * @param began the store's time at the first page, which keeps the line between ready and scheduled
 *     still, so that no job slips across it between pages
 * @param from the first position of the next page, or null for the start of the state
 */
record Cursor(long began, JobState state, @Nullable Position from) {
  private static final Pattern SHAPE =
      Pattern.compile("([0-9a-z]{1,12})\\.([a-z]+)(?:\\.([0-9a-z]{1,12})\\.(.+))?");

  static Cursor parse(String text) {
    Matcher parts = SHAPE.matcher(text);
    try {
      if (parts.matches()) {
        Position from =
            parts.group(3) == null
                ? null
                : new Position(Long.parseLong(parts.group(3), 36), Ids.require(parts.group(4)));
        return new Cursor(
            Long.parseLong(parts.group(1), 36),
            JobState.valueOf(parts.group(2).toUpperCase(Locale.ROOT)),
            from);
      }
    } catch (IllegalArgumentException e) {
      throw notOurs(e);
    }
    throw notOurs(null);
  }

  static IllegalArgumentException notOurs(@Nullable Exception cause) {
    return new IllegalArgumentException("the cursor did not come from this listing", cause);
  }

  String encode() {
    String position = from == null ? "" : "." + Long.toString(from.at(), 36) + "." + from.id();
    return Long.toString(began, 36) + "." + state.name().toLowerCase(Locale.ROOT) + position;
  }
}
