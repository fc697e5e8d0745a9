package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Unit;
import io.duewheel.servers.Store;
import java.time.Duration;
import java.util.List;

/** Duewheel on its defaults beside the tuned peers. */
record PeerWorkloads(Measures measures, Scoreboard board) {
  void run(Workload workload) {
    Latencies latencies = new Latencies(measures);
    switch (workload) {
      case DRAIN -> drain();
      case DRAIN_HISTORY ->
          board.ours(
              workload.toString(),
              Unit.JOBS_PER_SECOND,
              () ->
                  measures.drainRate(
                      Contender.DUEWHEEL, Setup.PLAIN.withHistory(Setup.History.DEFAULT)),
              () ->
                  Scoreboard.bestPeer(
                      board.measureAll(Workload.DRAIN, Unit.JOBS_PER_SECOND, this::plainDrain)),
              Targets.of(workload, board.store()));
      case ENQUEUE_16 -> enqueue(workload, 16, 1);
      case ENQUEUE_1 -> enqueue(workload, 1, 1);
      case BULK -> enqueue(workload, 1, Load.BULK);
      case LATENESS -> board.compare(workload, Unit.MILLISECONDS, latencies::lateness);
      case PICKUP ->
          board.compare(
              workload,
              Unit.MILLISECONDS,
              system -> latencies.pickup(system, 500, Duration.ofMillis(10)));
      case BYTES -> board.compare(workload, Unit.BYTES, measures::bytesPerWaitingJob);
      default -> throw new IllegalArgumentException(workload + " is in another group");
    }
  }

  private void drain() {
    List<Row> rows = board.compare(Workload.DRAIN, Unit.JOBS_PER_SECOND, this::plainDrain);
    Reference subclass = Scoreboard.best(rows, Contender.DB_SCHEDULER_SKIP_LOCKED::equals);
    Reference ours = Scoreboard.best(rows, Contender.DUEWHEEL::equals);
    if (subclass != null && ours != null && board.store() == Store.MARIADB) {
      board.ours(
          "drain-to-subclass",
          Unit.JOBS_PER_SECOND,
          ours::value,
          () -> subclass,
          Targets.OVER_SKIP_LOCKED);
    }
  }

  private double plainDrain(Contender contender) {
    return measures.drainRate(contender, Setup.PLAIN);
  }

  private void enqueue(Workload workload, int callers, int perCall) {
    board.compare(
        workload, Unit.JOBS_PER_SECOND, system -> measures.enqueueRate(system, callers, perCall));
  }
}
