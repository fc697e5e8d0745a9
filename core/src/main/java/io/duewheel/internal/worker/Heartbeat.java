package io.duewheel.internal.worker;

import io.duewheel.WorkerInfo;
import io.duewheel.internal.Services;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.internal.upkeep.Roster;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Keeps a worker on the roster, and learns from the roster how many handlers serve each queue. */
final class Heartbeat implements Loop.Step {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final int BEATS_PER_LIFE = 3;

  private final Services services;
  private final WorkerSettings settings;
  private final Timers timers;
  private final String name;
  private final Stock stock;
  private final Throttle throttle;
  private final long startedAt;
  private final long period;
  private long nextBeat;
  private long nextRosterRead;
  private int reportedLoad;

  Heartbeat(
      Services services,
      WorkerSettings settings,
      Timers timers,
      String name,
      Stock stock,
      Throttle throttle) {
    this.services = services;
    this.settings = settings;
    this.timers = timers;
    this.name = name;
    this.stock = stock;
    this.throttle = throttle;
    this.startedAt = services.store().roughTime();
    this.period =
        Math.max(SECOND, Math.min(10 * SECOND, settings.lease().toNanos() / BEATS_PER_LIFE));
  }

  @Override
  public long step() {
    long now = timers.now();
    int load = settings.concurrency() - Math.max(0, stock.idleRunners());
    if (now >= nextBeat || load != reportedLoad) {
      services
          .committer()
          .run(draft -> Roster.write(draft, throttle.workerId(), report(draft, load)));
      reportedLoad = load;
      nextBeat = now + period;
    }
    if (now >= nextRosterRead
        && load > 0
        && throttle.rules().all().stream().anyMatch(Rule::unordered)) {
      countThreads(Roster.live(services.store(), services.store().roughTime()));
      nextRosterRead = now + 2 * SECOND;
    }
    return now + SECOND / 2;
  }

  void signOff() {
    services.committer().run(draft -> Roster.write(draft, throttle.workerId(), null));
  }

  private Roster.Report report(Draft draft, int load) {
    Roster.expect(draft, throttle.workerId());
    long life = TimeUnit.NANOSECONDS.toMicros(BEATS_PER_LIFE * period);
    return new Roster.Report(
        name,
        settings.handlers().handled(),
        settings.concurrency(),
        load,
        startedAt,
        draft.now(),
        draft.now() + life);
  }

  private void countThreads(List<WorkerInfo> workers) {
    services
        .lifecycle()
        .unorderedGroups()
        .setThreads(
            queue ->
                workers.stream()
                    .filter(
                        worker ->
                            worker.handles().stream()
                                .anyMatch(one -> one.queue() == null || one.queue().equals(queue)))
                    .mapToInt(WorkerInfo::concurrency)
                    .sum());
  }
}
