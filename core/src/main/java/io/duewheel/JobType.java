package io.duewheel;

import static java.util.Objects.requireNonNull;

/**
 * A kind of job: its name, its queue, the class of its payload and its default options. Only the
 * name is stored, so the class can be renamed, and other languages can enqueue the same type.
 */
public final class JobType<P> extends Configurable<JobType<P>> {
  public static final String DEFAULT_QUEUE = "default";

  private final String name;
  private final String queue;
  private final Class<P> payloadClass;

  private JobType(String name, String queue, Class<P> payloadClass, JobOptions options) {
    super(options);
    this.name = name;
    this.queue = queue;
    this.payloadClass = payloadClass;
  }

  /** A type in the default queue. With {@link Json} as the class, payloads pass through as is. */
  public static <P> JobType<P> of(String name, Class<P> payloadClass) {
    return new JobType<>(
        InputLimits.name("type", name), DEFAULT_QUEUE, payloadClass, JobOptions.NONE);
  }

  /** This type in another queue. */
  public JobType<P> inQueue(String queue) {
    return new JobType<>(name, InputLimits.name("queue", queue), payloadClass, options());
  }

  /** A job of this type, due now unless told otherwise. */
  public JobRequest job(P payload) {
    return new JobRequest(this, requireNonNull(payload, "payload"));
  }

  public String name() {
    return name;
  }

  public String queue() {
    return queue;
  }

  public Class<P> payloadClass() {
    return payloadClass;
  }

  @Override
  JobType<P> with(JobOptions options) {
    return new JobType<>(name, queue, payloadClass, options);
  }

  @Override
  public String toString() {
    return queue + "/" + name;
  }
}
