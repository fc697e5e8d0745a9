package io.duewheel.cli;

import io.duewheel.Backoff;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.OnConflict;
import io.duewheel.text.Times;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The fields of one job to enqueue. One that is left out is the worker's to choose. */
final class RequestOptions {
  @Mixin final DueOptions when = new DueOptions();

  @Option(names = "--queue", paramLabel = "NAME", description = "Default: default.")
  String queue = JobType.DEFAULT_QUEUE;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "Your own name for the job, such as an order number.")
  @Nullable String key;

  @Option(
      names = "--on-conflict",
      paramLabel = "WHAT",
      description = "If the key is taken: keep (default) or replace that job.")
  @Nullable OnConflict onConflict;

  @Option(
      names = "--keep-key-for",
      paramLabel = "DURATION",
      description = "Hold the key this long after the job ends.")
  @Nullable Duration keepKeyFor;

  @Option(
      names = "--priority",
      paramLabel = "N",
      description = "0 to 9; higher runs first. Default: 5.")
  @Nullable Integer priority;

  @Option(names = "--max-attempts", paramLabel = "N", description = "Default: 25.")
  @Nullable Integer maxAttempts;

  @Option(
      names = "--backoff",
      paramLabel = "DURATION",
      description = "The first wait before a retry; it doubles. Default: 2s.")
  @Nullable Duration backoff;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "For each attempt. Default: 1h.")
  @Nullable Duration timeout;

  @Option(
      names = "--expires-at",
      paramLabel = "TIME",
      description = "Cancel the job if it has not started by then.")
  @Nullable String expiresAt;

  JobRequest request(String type, Json payload, @Nullable ZoneId zone) {
    JobRequest request = JobType.of(type, Json.class).inQueue(queue).job(payload);
    request = set(request, when.due(zone), JobRequest::due);
    request = set(request, key, JobRequest::key);
    request = set(request, onConflict, JobRequest::onConflict);
    request = set(request, keepKeyFor, JobRequest::keepKeyFor);
    request = set(request, priority, JobRequest::priority);
    request = set(request, maxAttempts, JobRequest::maxAttempts);
    request = set(request, backoff, (job, first) -> job.backoff(Backoff.from(first)));
    request = set(request, timeout, JobRequest::timeout);
    return set(request, expiresAt, (job, time) -> job.expiresAt(Times.parse(time, zone)));
  }

  private static <V> JobRequest set(
      JobRequest request, @Nullable V value, BiFunction<JobRequest, V, JobRequest> setter) {
    return value == null ? request : setter.apply(request, value);
  }
}
