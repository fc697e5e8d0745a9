package io.duewheel;

import io.duewheel.internal.codec.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job to enqueue, made by {@link JobType#job}. Each setter returns a changed copy. */
public final class JobRequest extends Configurable<JobRequest> {
  private final JobType<?> type;
  private final Object payload;
  private Due due = Due.NOW;
  private @Nullable String id;
  private @Nullable String key;
  private OnConflict onConflict = OnConflict.KEEP;
  private @Nullable Instant expiresAt;

  JobRequest(JobType<?> type, Object payload) {
    super(type.options());
    this.type = type;
    this.payload = payload;
  }

  private JobRequest(JobRequest original, JobOptions options) {
    super(options);
    type = original.type;
    payload = original.payload;
    due = original.due;
    id = original.id;
    key = original.key;
    onConflict = original.onConflict;
    expiresAt = original.expiresAt;
  }

  /** Due this long after the store receives the job, by the store's clock. */
  public JobRequest delay(Duration delay) {
    return due(Due.after(delay));
  }

  /** Due at this time by the store's clock. A time in the past means now. */
  public JobRequest runAt(Instant time) {
    return due(Due.at(time));
  }

  /** Due after a delay or at a time. */
  public JobRequest due(Due due) {
    return changed(copy -> copy.due = due);
  }

  public Due due() {
    return due;
  }

  /** The caller's own name for the job. One unfinished job holds a key per queue and type. */
  public JobRequest key(String key) {
    return changed(copy -> copy.key = Limits.key(key));
  }

  public @Nullable String key() {
    return key;
  }

  /** What to do when the key is taken. */
  public JobRequest onConflict(OnConflict onConflict) {
    return changed(copy -> copy.onConflict = onConflict);
  }

  public OnConflict onConflict() {
    return onConflict;
  }

  /** No attempt starts after this time; a job that is still waiting then is cancelled. */
  public JobRequest expiresAt(Instant time) {
    return changed(copy -> copy.expiresAt = Limits.time("expiresAt", time));
  }

  public @Nullable Instant expiresAt() {
    return expiresAt;
  }

  /**
   * Gives the job an id from {@link Duewheel#newIds()}. Enqueueing the same id again stores
   * nothing, for as long as the store keeps the first job.
   */
  public JobRequest id(String id) {
    Ids.require(id);
    return changed(copy -> copy.id = id);
  }

  public @Nullable String id() {
    return id;
  }

  public JobType<?> type() {
    return type;
  }

  public Object payload() {
    return payload;
  }

  @Override
  JobRequest with(JobOptions options) {
    return new JobRequest(this, options);
  }

  private JobRequest changed(Consumer<JobRequest> change) {
    JobRequest copy = with(options());
    change.accept(copy);
    return copy;
  }
}
