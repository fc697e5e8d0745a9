package io.duewheel.bench.adapter;

import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.Retention;
import io.duewheel.Scope;
import io.duewheel.WorkerBuilder;
import io.duewheel.text.Rate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Duewheel through its public API, on its defaults. */
final class DuewheelAdapter implements Adapter {
  private static final JobType<Payload> UNHANDLED = JobType.of("unhandled", Payload.class);
  private static final JobType<Payload> PAUSED = JobType.of("paused", Payload.class);
  private static final Limit LOOSE_LIMIT =
      new Limit(
          Scope.queue(JobType.DEFAULT_QUEUE), new Rate(10_000_000, Duration.ofSeconds(1)), 100_000);

  private final Feature feature;
  private final Duewheel jobs;
  private final List<JobType<Payload>> types;

  DuewheelAdapter(Database database, Setup setup) {
    jobs = Duewheel.open(database.url());
    types = IntStream.range(0, setup.kinds()).mapToObj(kind -> type(kind, setup)).toList();
    switch (setup.history()) {
      case DROPPED -> jobs.setRetention(Retention.of(Duration.ZERO));
      case ALL -> jobs.setRetention(Retention.of(Duration.ofDays(30)));
      case DEFAULT -> {}
    }
    feature = setup.feature();
    switch (feature) {
      case LOOSE_LIMIT -> jobs.controls().setLimit(LOOSE_LIMIT);
      case PAUSED_BYSTANDERS -> jobs.controls().pause(Scope.type(PAUSED));
      default -> {}
    }
  }

  @Override
  public void enqueue(Draft job) {
    jobs.enqueue(request(job));
  }

  @Override
  public void enqueueAll(List<Draft> drafts) {
    List<JobRequest> requests = new ArrayList<>(drafts.size());
    drafts.forEach(draft -> requests.add(request(draft)));
    if (feature == Feature.FAN_IN) {
      JobRequest last = requests.remove(requests.size() - 1);
      requests.add(last.after(requests));
    }
    jobs.enqueueAll(requests);
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    WorkerBuilder worker = jobs.worker();
    types.forEach(type -> worker.handle(type, job -> handler.accept(job.payload())));
    if (feature == Feature.PAUSED_BYSTANDERS) {
      worker.handle(PAUSED, job -> handler.accept(job.payload()));
    }
    worker.start();
  }

  @Override
  public long unfinished() {
    // The counts of stats() are capped.
    return Stream.of(JobState.SCHEDULED, JobState.READY, JobState.BLOCKED, JobState.RUNNING)
        .mapToLong(
            state -> jobs.stream(JobQuery.all().state(state).limit(JobQuery.MAX_LIMIT)).count())
        .sum();
  }

  @Override
  public boolean isSettled() {
    // Naming the type leaves out the jobs that are there to be in the way.
    JobQuery handled = JobQuery.all().type(types.size() == 1 ? types.get(0).name() : null).limit(1);
    return Stream.of(JobState.RUNNING, JobState.READY)
        .allMatch(state -> jobs.stream(handled.state(state)).findAny().isEmpty());
  }

  @Override
  public void close() {
    jobs.close();
  }

  private JobRequest request(Draft draft) {
    if (draft.kind() == Draft.BYSTANDER) {
      return bystander(draft.payload());
    }
    JobRequest request = types.get(draft.kind()).job(draft.payload());
    if (feature.groups() > 0) {
      request = request.group("group" + draft.payload().n() % feature.groups());
    }
    if (draft.runAt() != null) {
      request = request.runAt(draft.runAt());
    }
    return draft.priority() == null ? request : request.priority(draft.priority());
  }

  private JobRequest bystander(Payload payload) {
    return switch (feature) {
      case BLOCKED_BYSTANDERS ->
          types
              .get(0)
              .job(payload)
              .group("held")
              .delay(Duration.ofDays(payload.n() == 0 ? 365 : 0));
      case PAUSED_BYSTANDERS -> PAUSED.job(payload);
      default -> UNHANDLED.job(payload);
    };
  }

  private static JobType<Payload> type(int kind, Setup setup) {
    JobType<Payload> type = JobType.of("count" + kind % setup.types(), Payload.class);
    if (setup.queues() > 1) {
      type = type.inQueue("queue" + kind % setup.queues());
    }
    // With the default backoff, a drain with failures would mostly measure the last retry's wait.
    return setup.failEvery() == 0 ? type : type.backoff(Backoff.fixed(Duration.ofMillis(100)));
  }
}
