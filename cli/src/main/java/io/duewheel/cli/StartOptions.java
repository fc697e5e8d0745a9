package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Due;
import io.duewheel.JobRequest;
import io.duewheel.text.Times;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** When one job may start. A schedule's job has none of these. */
final class StartOptions {
  @Mixin final DueOptions when = new DueOptions();

  @Option(
      names = "--after",
      paramLabel = "ID",
      description = "Wait until this job has succeeded. Repeatable.")
  List<String> after = new ArrayList<>();

  @Option(
      names = "--expires-at",
      paramLabel = "TIME",
      description = "Cancel the job if it has not started by then.")
  @Nullable String expiresAt;

  JobRequest applyTo(JobRequest job, @Nullable ZoneId zone) {
    JobRequest request =
        job.due(requireNonNullElse(when.due(zone), Due.NOW)).after(after.toArray(String[]::new));
    return expiresAt == null ? request : request.expiresAt(Times.parse(expiresAt, zone));
  }
}
