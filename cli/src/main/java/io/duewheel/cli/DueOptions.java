package io.duewheel.cli;

import io.duewheel.Due;
import io.duewheel.text.Times;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When a job falls due. */
final class DueOptions {
  @Option(
      names = "--delay",
      paramLabel = "DURATION",
      description = "Due after this long: 500ms, 90s, 1h30m, 10d, PT30M.")
  @Nullable Duration delay;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "Due at this time: 2030-01-31T09:00+08:00, or Unix seconds.")
  @Nullable String at;

  /** The due time, or null if neither option was given. */
  @Nullable Due due(@Nullable ZoneId zone) {
    Subcommand.refuseIf(delay != null && at != null, "give --delay or --at, not both");
    if (at != null) {
      return Due.at(Times.parse(at, zone));
    }
    return delay == null ? null : Due.after(delay);
  }
}
