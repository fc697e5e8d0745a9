package io.duewheel.internal.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.Backoff;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A working copy of what a job carries beside its payload, stored as JSON under these field names.
 * Times and durations are in microseconds.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class Details {
  /** An attempt that has ended. */
  public record Run(long startedAt, long finishedAt, String worker, @Nullable String error) {}

  /** A suspect's attempt, recorded before it begins so that a crash can be laid to it. */
  record Start(long at, String worker) {}

  private static final int MOST_RUNS_KEPT = 100;
  private static final byte[] NOTHING = {};

  @Nullable Integer maxAttempts;
  @Nullable Long backoffFirst;
  @Nullable Long backoffCap;
  @Nullable Long timeout;
  @Nullable Long lease;
  @Nullable Long keepKeyFor;
  @Nullable String key;
  @Nullable Long expiresAt;

  int spent;
  List<Run> runs = List.of();
  @Nullable String result;

  /** Why the job is cancelled. On a running job: why it will be, unless this attempt ends it. */
  @Nullable String reason;

  /** Whether the running handler should be told to stop. */
  boolean cancelling;

  /** The leases that expired under this job since an attempt last ended in an orderly way. */
  int crashes;

  @Nullable Start started;

  /** The last action or replacement applied, by which it knows itself when it is sent again. */
  long change;

  /** Whether it waits for the last attempt of the job that it replaced under its key. */
  boolean afterReplaced;

  @Nullable String group;

  /** Its neighbours in an ordered group, and whether it is listed as holding that group up. */
  @Nullable UUID previous;

  @Nullable UUID next;
  boolean stalls;

  /** Whether its group is unordered, and whether it has a place there or is parked for one. */
  boolean unordered;

  boolean placed;
  boolean parked;

  /** Whether its running attempt counts in its {@link GroupLoad}. */
  boolean counted;

  /** Whether its due time comes from its group's rate. */
  boolean paced;

  /** How many prerequisites it has, the first of them for show, and whether any is outstanding. */
  int prerequisites;

  List<UUID> after = List.of();
  boolean awaiting;

  /** How many jobs are to be told of its end, and how many need it kept. */
  int dependents;

  int neededBy;

  @Nullable String schedule;
  @Nullable Long scheduledFor;

  Details() {}

  public static Details of(StoredJob job) {
    return job.details().length == 0
        ? new Details()
        : StoredJson.read(job.details(), Details.class);
  }

  public static Details of(JobRequest request) {
    JobOptions options = request.options();
    Details details = new Details();
    details.key = request.key();
    details.group = request.group();
    details.expiresAt = request.expiresAt() == null ? null : Micros.of(request.expiresAt());
    details.timeout = micros(options.timeout());
    details.lease = micros(options.lease());
    if (options.backoff() != null) {
      details.backoffFirst = micros(options.backoff().first());
      details.backoffCap = micros(options.backoff().cap());
    }
    details.adopt(options);
    return details;
  }

  /** Sets on a request all that {@link #of(JobRequest)} takes from one, except an expiry. */
  public JobRequest applyTo(JobRequest request) {
    JobOptions options = options(JobOptions.NONE);
    JobRequest job = key == null ? request : request.key(key);
    job = group == null ? job : job.group(group);
    job = maxAttempts == null ? job : job.maxAttempts(maxAttempts);
    job = options.backoff() == null ? job : job.backoff(options.backoff());
    job = options.timeout() == null ? job : job.timeout(options.timeout());
    job = options.lease() == null ? job : job.lease(options.lease());
    return keepKeyFor == null ? job : job.keepKeyFor(Micros.toDuration(keepKeyFor));
  }

  /** Takes over everything that ties a replaced job to other jobs. */
  void takeTiesOf(Details old) {
    afterReplaced = old.afterReplaced;
    group = old.group;
    previous = old.previous;
    next = old.next;
    stalls = old.stalls;
    unordered = old.unordered;
    placed = old.placed;
    parked = old.parked;
    prerequisites = old.prerequisites;
    after = old.after;
    awaiting = old.awaiting;
    dependents = old.dependents;
    neededBy = old.neededBy;
  }

  boolean isBlocked() {
    return afterReplaced || previous != null || parked || awaiting;
  }

  /** Takes over, where unset, the options that processes without the job's handler also need. */
  void adopt(JobOptions options) {
    maxAttempts = maxAttempts != null ? maxAttempts : options.maxAttempts();
    keepKeyFor = keepKeyFor != null || key == null ? keepKeyFor : micros(options.keepKeyFor());
  }

  void spend(Run run) {
    List<Run> kept = new ArrayList<>(runs);
    if (kept.size() == MOST_RUNS_KEPT) {
      kept.remove(1);
    }
    kept.add(run);
    runs = kept;
    spent++;
  }

  byte[] encode() {
    boolean plain =
        key == null
            && expiresAt == null
            && runs.isEmpty()
            && reason == null
            && started == null
            && crashes == 0
            && change == 0
            && group == null
            && prerequisites == 0
            && dependents == 0
            && neededBy == 0
            && schedule == null
            && !hasOptions();
    return plain ? NOTHING : StoredJson.toBytes(this);
  }

  private boolean hasOptions() {
    return maxAttempts != null || backoffFirst != null || timeout != null || lease != null;
  }

  /** The job's own options over those of its type. */
  public JobOptions options(JobOptions ofType) {
    if (!hasOptions()) {
      return ofType;
    }
    Backoff backoff =
        backoffFirst == null || backoffCap == null
            ? null
            : new Backoff(Micros.toDuration(backoffFirst), Micros.toDuration(backoffCap));
    return new JobOptions(null, maxAttempts, backoff, duration(timeout), duration(lease), null)
        .orElse(ofType);
  }

  public int maxAttempts() {
    return options(JobOptions.NONE).orDefault(JobOptions::maxAttempts);
  }

  public boolean hasExpired(long now) {
    return expiresAt != null && expiresAt <= now;
  }

  public @Nullable String key() {
    return key;
  }

  public @Nullable String group() {
    return group;
  }

  public @Nullable Instant scheduledFor() {
    return scheduledFor == null ? null : Micros.toInstant(scheduledFor);
  }

  public int spent() {
    return spent;
  }

  public int crashes() {
    return crashes;
  }

  public boolean isCancelling() {
    return cancelling;
  }

  public @Nullable String lastError() {
    return runs.isEmpty() ? null : runs.get(runs.size() - 1).error();
  }

  private static @Nullable Long micros(@Nullable Duration duration) {
    return duration == null ? null : Micros.of(duration);
  }

  private static @Nullable Duration duration(@Nullable Long micros) {
    return micros == null ? null : Micros.toDuration(micros);
  }
}
