package io.duewheel;

import io.duewheel.internal.codec.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
  private @Nullable String group;
  private List<String> afterIds = List.of();
  private List<JobRequest> afterRequests = List.of();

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
    group = original.group;
    afterIds = original.afterIds;
    afterRequests = original.afterRequests;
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
    return changed(copy -> copy.key = InputLimits.key(key));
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

  /**
   * Puts the job in a group of its queue. A group runs one job at a time, in the order enqueued,
   * through delays, retries and crashes, unless {@linkplain Controls#setGroupsOrdered told not to}.
   */
  public JobRequest group(String group) {
    return changed(copy -> copy.group = InputLimits.group(group));
  }

  public @Nullable String group() {
    return group;
  }

  /**
   * Makes the job wait until the jobs with these ids have succeeded. If one is cancelled, so is
   * this job; if one dies, this job waits for its retry.
   */
  public JobRequest after(String... ids) {
    return changed(
        copy -> copy.afterIds = Stream.concat(afterIds.stream(), Stream.of(ids)).toList());
  }

  /** Makes the job wait for others that go into the same {@link Duewheel#enqueueAll} as it does. */
  public JobRequest after(JobRequest... requests) {
    return after(List.of(requests));
  }

  /** Like {@link #after(JobRequest...)}. */
  public JobRequest after(Collection<JobRequest> requests) {
    return changed(
        copy ->
            copy.afterRequests = Stream.concat(afterRequests.stream(), requests.stream()).toList());
  }

  public List<String> afterIds() {
    return afterIds;
  }

  public List<JobRequest> afterRequests() {
    return afterRequests;
  }

  public boolean hasPrerequisites() {
    return !afterIds.isEmpty() || !afterRequests.isEmpty();
  }

  /** No attempt starts after this time; a job that is still waiting then is cancelled. */
  public JobRequest expiresAt(Instant time) {
    return changed(copy -> copy.expiresAt = InputLimits.time("expiresAt", time));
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
