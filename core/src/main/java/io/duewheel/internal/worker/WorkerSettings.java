package io.duewheel.internal.worker;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Job;
import io.duewheel.JobOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link WorkerBuilder} has been told. */
public record WorkerSettings(
    Handlers handlers,
    int concurrency,
    Duration lease,
    @Nullable Duration shutdownGrace,
    @Nullable String name,
    @Nullable ThreadFactory threads,
    List<Consumer<Job>> outcomeListeners,
    List<Consumer<Job>> deadListeners) {

  /** The lease of a job with these options. */
  Duration leaseFor(JobOptions options) {
    return requireNonNullElse(options.lease(), lease);
  }
}
