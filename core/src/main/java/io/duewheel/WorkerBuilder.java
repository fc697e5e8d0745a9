package io.duewheel;

import io.duewheel.internal.worker.Handlers;
import io.duewheel.internal.worker.Registration;
import io.duewheel.internal.worker.WorkerSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes a worker. It takes only the jobs that it has a handler for. */
public final class WorkerBuilder {
  public static final int DEFAULT_CONCURRENCY = 16;

  private final Function<WorkerSettings, Worker> starter;
  private final List<Registration<?>> registrations = new ArrayList<>();
  private final List<Consumer<Job>> outcomeListeners = new ArrayList<>();
  private final List<Consumer<Job>> deadListeners = new ArrayList<>();
  private Set<String> queues = Set.of();
  private Set<String> types = Set.of();
  private int concurrency = DEFAULT_CONCURRENCY;
  private Duration lease = JobOptions.NONE.orDefault(JobOptions::lease);
  private @Nullable Duration shutdownGrace;
  private @Nullable String name;
  private @Nullable ThreadFactory threads;

  /** Not for applications: call {@link Duewheel#worker()}. */
  public WorkerBuilder(Function<WorkerSettings, Worker> starter) {
    this.starter = starter;
  }

  /** Handles a type in its queue. The type's options apply to jobs that set none of their own. */
  public <P> WorkerBuilder handle(JobType<P> type, Handler<P> handler) {
    return add(
        new Registration<>(
            type.queue(), type.name(), type.payloadClass(), type.options(), handler));
  }

  /** Handles the type with this name in every queue. */
  public WorkerBuilder handle(String type, Handler<Json> handler) {
    return add(
        new Registration<>(
            null, InputLimits.name("type", type), Json.class, JobOptions.NONE, handler));
  }

  /** Handles every type, in every queue, that has no handler of its own here. */
  public WorkerBuilder handleAnyType(Handler<Json> handler) {
    return add(new Registration<>(null, null, Json.class, JobOptions.NONE, handler));
  }

  /** Leaves out all other queues. An empty collection leaves out none. */
  public WorkerBuilder onlyQueues(Collection<String> queues) {
    queues.forEach(queue -> InputLimits.name("queue", queue));
    this.queues = Set.copyOf(queues);
    return this;
  }

  /** Leaves out all other types. An empty collection leaves out none. */
  public WorkerBuilder onlyTypes(Collection<String> types) {
    types.forEach(type -> InputLimits.name("type", type));
    this.types = Set.copyOf(types);
    return this;
  }

  /** How many handlers may run at once. The default is 16. */
  public WorkerBuilder concurrency(int concurrency) {
    this.concurrency = InputLimits.between("concurrency", concurrency, 1, 10_000);
    return this;
  }

  /** The lease of jobs that set none, by themselves or through their type. The default is 30 s. */
  public WorkerBuilder lease(Duration lease) {
    this.lease = InputLimits.lease(lease);
    return this;
  }

  /**
   * How long a shutdown lets handlers run before it interrupts them and hands their jobs back, with
   * no attempt spent. By default each may run until its timeout.
   */
  public WorkerBuilder shutdownGrace(Duration grace) {
    this.shutdownGrace = InputLimits.duration("shutdownGrace", grace, Duration.ZERO);
    return this;
  }

  /** The name to record attempts under. The default is {@code PID@HOST}. */
  public WorkerBuilder name(String name) {
    this.name = InputLimits.name("worker name", name);
    return this;
  }

  /** Makes the handlers' threads. By default they are virtual where the JVM has such threads. */
  public WorkerBuilder threads(ThreadFactory threads) {
    this.threads = threads;
    return this;
  }

  /**
   * Is told of each job that dies in this worker's hands, or when this worker reclaims it.
   * Listeners run in order on one thread, after the commit; a crash in between skips the call.
   */
  public WorkerBuilder onDead(Consumer<Job> listener) {
    deadListeners.add(listener);
    return this;
  }

  /** Like {@link #onDead}, for every outcome: success, retry, snooze, cancellation and death. */
  public WorkerBuilder onOutcome(Consumer<Job> listener) {
    outcomeListeners.add(listener);
    return this;
  }

  /** Starts the worker. It keeps the JVM alive until it is closed. */
  public Worker start() {
    return starter.apply(
        new WorkerSettings(
            new Handlers(registrations, queues, types),
            concurrency,
            lease,
            shutdownGrace,
            name,
            threads,
            List.copyOf(outcomeListeners),
            List.copyOf(deadListeners)));
  }

  private WorkerBuilder add(Registration<?> registration) {
    registrations.add(registration);
    return this;
  }
}
