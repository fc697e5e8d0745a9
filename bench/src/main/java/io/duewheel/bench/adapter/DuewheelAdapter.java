package io.duewheel.bench.adapter;

import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Retention;
import io.duewheel.WorkerBuilder;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Duewheel through its public API, on its defaults. */
final class DuewheelAdapter implements Adapter {
  private static final JobType<Payload> UNHANDLED = JobType.of("unhandled", Payload.class);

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
  }

  @Override
  public void enqueue(Draft job) {
    jobs.enqueue(request(job));
  }

  @Override
  public void enqueueAll(List<Draft> drafts) {
    jobs.enqueueAll(drafts.stream().map(this::request).toList());
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    WorkerBuilder worker = jobs.worker();
    types.forEach(type -> worker.handle(type, job -> handler.accept(job.payload())));
    worker.start();
  }

  @Override
  public long unfinished() {
    // The counts of stats() are capped.
    return Stream.of(JobState.SCHEDULED, JobState.READY, JobState.RUNNING)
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
    JobType<Payload> type = draft.kind() == Draft.UNHANDLED ? UNHANDLED : types.get(draft.kind());
    JobRequest request = type.job(draft.payload());
    if (draft.runAt() != null) {
      request = request.runAt(draft.runAt());
    }
    return draft.priority() == null ? request : request.priority(draft.priority());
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
