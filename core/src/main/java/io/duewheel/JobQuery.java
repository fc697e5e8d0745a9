package io.duewheel;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs to list. Queue, type and state pick from an index; the other filters are tested on
 * each job that those leave.
 *
 * @param error text that the latest attempt's error contains
 * @param since the earliest time at which a job finished or, if it has not, was enqueued
 * @param limit the most jobs on a page, up to 1,000
 * @param cursor where the previous page ended
 */
public record JobQuery(
    @Nullable String queue,
    @Nullable String type,
    @Nullable JobState state,
    @Nullable String key,
    @Nullable String group,
    @Nullable String error,
    @Nullable Instant since,
    int limit,
    @Nullable String cursor) {

  public static final int MAX_LIMIT = 1000;

  public JobQuery {
    InputLimits.between("limit", limit, 1, MAX_LIMIT);
    since = since == null ? null : InputLimits.time("since", since);
  }

  /** Every job, 50 to a page. */
  public static JobQuery all() {
    return new JobQuery(null, null, null, null, null, null, null, 50, null);
  }

  public JobQuery queue(@Nullable String queue) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery type(@Nullable String type) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery state(@Nullable JobState state) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery key(@Nullable String key) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery group(@Nullable String group) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery error(@Nullable String error) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery since(@Nullable Instant since) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery limit(int limit) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }

  public JobQuery cursor(@Nullable String cursor) {
    return new JobQuery(queue, type, state, key, group, error, since, limit, cursor);
  }
}
