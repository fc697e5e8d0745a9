package io.duewheel.internal.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.Backoff;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

  Details() {}

  public static Details of(StoredJob job) {
    return job.details().length == 0
        ? new Details()
        : StoredJson.read(job.details(), Details.class);
  }

  static Details of(JobRequest request) {
    JobOptions options = request.options();
    Details details = new Details();
    details.key = request.key();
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
