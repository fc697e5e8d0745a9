package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Unit;

/**
 * Drain and lateness in a store that is full of other jobs. Filling it takes minutes, so all runs
 * share that one database.
 */
record Backlog(Measures measures, Scoreboard board) {
  private static final int JOBS_OF_EACH_KIND = 5_000_000;

  /** The default retention on Redis would not keep this many. */
  private static final Setup SETUP = Setup.PLAIN.withHistory(Setup.History.ALL);

  void run() {
    Site site = measures.site();
    // The references come first, since dropping their databases empties a Redis server.
    Reference emptyDrain =
        board.own(
            "empty-store drain",
            Unit.JOBS_PER_SECOND,
            () -> measures.drainRate(Contender.DUEWHEEL, SETUP));
    Reference emptyLateness =
        board.own("empty-store lateness", Unit.MILLISECONDS, () -> lateness(site::onFreshDatabase));
    site.onFreshDatabase(
        database -> {
          if (board.own("backlog-fill", Unit.JOBS, () -> fill(database)) != null) {
            board.ours(
                "backlog-drain",
                Unit.JOBS_PER_SECOND,
                () -> drainRate(database),
                () -> emptyDrain,
                Row.Target.ratio(0.8));
            board.ours(
                "backlog-lateness",
                Unit.MILLISECONDS,
                () -> lateness(run -> run.applyAsDouble(database)),
                () -> emptyLateness,
                Row.Target.ratio(2));
          }
          return 0;
        });
  }

  private double fill(Database database) {
    int count = measures.scale().jobs(JOBS_OF_EACH_KIND);
    return measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew -> {
          measures.drain(crew, database, SETUP, count);
          crew.open(database, SETUP);
          crew.first().enqueue(Load.bulk(Load.Shape.FAR_FUTURE, count));
          crew.disconnect();
          return 2.0 * count;
        });
  }

  private double drainRate(Database database) {
    return measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew ->
            measures.drainRate(crew, SETUP, count -> measures.drain(crew, database, SETUP, count)));
  }

  private double lateness(Databases databases) {
    return measures.withCrew(
        Contender.DUEWHEEL, 1, crew -> new Latencies(measures).lateness(crew, SETUP, databases));
  }
}
