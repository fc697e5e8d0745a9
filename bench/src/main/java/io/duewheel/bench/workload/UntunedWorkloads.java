package io.duewheel.bench.workload;

import io.duewheel.WorkerBuilder;
import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Unit;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;

/** Inputs that nobody tuned for. They have no fixed targets: a cliff shows in the ratio. */
record UntunedWorkloads(Measures measures, Scoreboard board) {
  private static final int WORKERS = 4;
  private static final int SLOTS = WorkerBuilder.DEFAULT_CONCURRENCY;

  void run(Workload workload) {
    switch (workload) {
      case PAYLOAD_10KB -> besideLeader(workload, Setup.PLAIN.withPayloadBytes(10_000));
      case TYPES_200 -> besideLeader(workload, Setup.PLAIN.spreadOver(200, 1));
      case QUEUES_50 -> besidePlainDrain(workload, Setup.PLAIN.spreadOver(1, 50));
      case FAILURES -> besidePlainDrain(workload, Setup.PLAIN.failingEvery(10));
      case HANDLER_5MS ->
          besideBusySlots(
              workload,
              5,
              () -> measures.drainRate(Contender.DUEWHEEL, Setup.PLAIN.withHandlerMillis(5)));
      case HANDLER_2S ->
          besideBusySlots(workload, slowSetup().handlerMillis(), this::slowDrainRate);
      case WORKERS_4 ->
          board.compare(
              workload,
              Unit.JOBS_PER_SECOND,
              system -> drainRate(system, WORKERS, UnaryOperator.identity()));
      case NETWORK_1MS -> {
        try (DelayProxy proxy = new DelayProxy(measures.site().port(), Duration.ofMillis(1))) {
          board.compare(
              workload, Unit.JOBS_PER_SECOND, system -> drainRate(system, 1, proxy::reroute));
        }
      }
      case SLOW_SPREAD -> {
        int share = 3 * SLOTS;
        board.ours(
            workload.toString(),
            Unit.JOBS,
            () -> busiestWorkersJobs(share * WORKERS),
            () -> new Reference("an even share", share),
            null);
      }
      default -> throw new IllegalArgumentException(workload + " is in another group");
    }
  }

  private void besideLeader(Workload workload, Setup setup) {
    board.compare(workload, Unit.JOBS_PER_SECOND, system -> measures.drainRate(system, setup));
  }

  private void besidePlainDrain(Workload workload, Setup setup) {
    board.ours(
        workload.toString(),
        Unit.JOBS_PER_SECOND,
        () -> measures.drainRate(Contender.DUEWHEEL, setup),
        new OwnWorkloads(measures, board)::plainDrain,
        null);
  }

  /** With a slow handler, a ratio to a peer would only compare two concurrency settings. */
  private void besideBusySlots(Workload workload, int handlerMillis, DoubleSupplier rate) {
    Reference ideal = new Reference(SLOTS + " busy slots", SLOTS * 1000.0 / handlerMillis);
    board.ours(workload.toString(), Unit.JOBS_PER_SECOND, rate, () -> ideal, null);
  }

  private double drainRate(Contender contender, int workers, UnaryOperator<Database> route) {
    return measures.withCrew(
        contender,
        workers,
        crew ->
            measures.drainRate(
                crew,
                Setup.PLAIN,
                count ->
                    measures
                        .site()
                        .onFreshDatabase(
                            database ->
                                measures.drain(crew, route.apply(database), Setup.PLAIN, count))));
  }

  private double slowDrainRate() {
    int count = 3 * SLOTS;
    return medianOfRuns(
        1, (crew, database) -> count / measures.drain(crew, database, slowSetup(), count));
  }

  /** The workers wait for the jobs, so that none has a head start. */
  private double busiestWorkersJobs(int count) {
    return medianOfRuns(
        WORKERS,
        (crew, database) -> {
          crew.open(database, slowSetup());
          crew.work(count);
          crew.first().enqueue(Load.bulk(Load.Shape.DUE, count));
          return crew.finish(count).busiestWorkersJobs();
        });
  }

  private double medianOfRuns(int workers, ToDoubleBiFunction<Crew, Database> run) {
    return measures.withCrew(
        Contender.DUEWHEEL,
        workers,
        crew ->
            measures
                .scale()
                .median(
                    () ->
                        measures
                            .site()
                            .onFreshDatabase(database -> run.applyAsDouble(crew, database))));
  }

  private Setup slowSetup() {
    return Setup.PLAIN.withHandlerMillis(
        (int) measures.scale().time(Duration.ofSeconds(2)).toMillis());
  }
}
