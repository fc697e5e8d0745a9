package io.duewheel.cli;

import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.text.Times;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick many jobs. */
final class Filter extends Selection {
  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "scheduled, ready, blocked, running, succeeded, dead or cancelled.")
  @Nullable JobState state;

  @Option(names = "--group", paramLabel = "GROUP", description = "Only jobs of this group.")
  @Nullable String group;

  @Option(
      names = "--error",
      paramLabel = "TEXT",
      description = "Only jobs whose last error contains this.")
  @Nullable String error;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description =
          "Only jobs that finished (or else were enqueued) since a time, or within a duration such as 2h.")
  @Nullable String since;

  @Option(names = "--zone", paramLabel = "ZONE", description = "For times with no offset.")
  @Nullable ZoneId zone;

  boolean looksPastTheKey() {
    return state != null || group != null || error != null || since != null;
  }

  @Override
  boolean isEmpty() {
    return super.isEmpty() && !looksPastTheKey();
  }

  JobQuery query() {
    // An unset shell variable must not turn into a filter that matches every failure.
    Subcommand.refuseIf("".equals(error), "--error is empty");
    Instant earliest = since == null ? null : Times.parseOrAgo(since, zone, Instant.now());
    return JobQuery.all()
        .queue(queue)
        .type(type)
        .key(key)
        .group(group)
        .state(state)
        .error(error)
        .since(earliest);
  }
}
