package io.duewheel.cli;

import io.duewheel.Backoff;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.OnConflict;
import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The fields of a job, enqueued now or by a schedule. One that is left out is the worker's to
 * choose.
 */
final class RequestOptions {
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
      names = "--group",
      paramLabel = "GROUP",
      description = "A group's jobs run one at a time, in the order enqueued.")
  @Nullable String group;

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

  JobRequest request(String type, Json payload) {
    JobRequest request = JobType.of(type, Json.class).inQueue(queue).job(payload);
    request = set(request, group, JobRequest::group);
    request = set(request, key, JobRequest::key);
    request = set(request, onConflict, JobRequest::onConflict);
    request = set(request, keepKeyFor, JobRequest::keepKeyFor);
    request = set(request, priority, JobRequest::priority);
    request = set(request, maxAttempts, JobRequest::maxAttempts);
    request = set(request, backoff, (job, first) -> job.backoff(Backoff.from(first)));
    return set(request, timeout, JobRequest::timeout);
  }

  private static <V> JobRequest set(
      JobRequest request, @Nullable V value, BiFunction<JobRequest, V, JobRequest> setter) {
    return value == null ? request : setter.apply(request, value);
  }
}
