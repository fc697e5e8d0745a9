package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Feature;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.agent.WallClock;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Unit;
import io.duewheel.servers.Store;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Duewheel under strain, against Duewheel without it. */
record OwnWorkloads(Measures measures, Scoreboard board) {
  private static final int MILLION = 1_000_000;

  void run(Workload workload) {
    switch (workload) {
      case BACKLOG -> new Backlog(measures, board).run();
      case HELD_SNAPSHOT ->
          board.ours(
              workload.toString(),
              Unit.JOBS_PER_SECOND,
              () -> millionDrain(true),
              () -> board.own("1M drain", Unit.JOBS_PER_SECOND, () -> millionDrain(false)),
              Row.Target.ratio(0.7));
      case UNHANDLED -> toPlainDrain(workload, Feature.NONE, this::besideBystanders, 0.8);
      case BLOCKED ->
          toPlainDrain(workload, Feature.BLOCKED_BYSTANDERS, this::besideBystanders, 0.8);
      case PAUSED -> toPlainDrain(workload, Feature.PAUSED_BYSTANDERS, this::besideBystanders, 0.8);
      case GROUPS_1000 -> toPlainDrain(workload, Feature.THOUSAND_GROUPS, this::drainRate, 0.3);
      case LOOSE_LIMIT -> toPlainDrain(workload, Feature.LOOSE_LIMIT, this::drainRate, 0.8);
      case ONE_GROUP -> new Linearity(measures, board, Feature.ONE_GROUP).run(workload);
      case FAN_IN -> new Linearity(measures, board, Feature.FAN_IN).run(workload);
      case SMALL_HEAP -> smallHeap();
      case IDLE -> idle();
      case PICKUP_AFTER_IDLE ->
          board.ours(
              workload.toString(),
              Unit.MILLISECONDS,
              () ->
                  new Latencies(measures)
                      .pickup(Contender.DUEWHEEL, 4, measures.scale().time(Duration.ofSeconds(5))),
              () -> null,
              board.store() == Store.MARIADB ? Row.Target.figure(50) : null);
      default -> throw new IllegalArgumentException(workload + " is in another group");
    }
  }

  @Nullable Reference plainDrain() {
    return board.own(Workload.DRAIN.toString(), Unit.JOBS_PER_SECOND, () -> drainRate(Setup.PLAIN));
  }

  private void toPlainDrain(
      Workload workload, Feature feature, ToDoubleFunction<Setup> rate, double leastRatio) {
    board.ours(
        workload.toString(),
        Unit.JOBS_PER_SECOND,
        () -> rate.applyAsDouble(Setup.PLAIN.using(feature)),
        this::plainDrain,
        Row.Target.ratio(leastRatio));
  }

  private double drainRate(Setup setup) {
    return measures.drainRate(Contender.DUEWHEEL, setup);
  }

  private double millionDrain(boolean holdSnapshot) {
    return measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew ->
            measures
                .scale()
                .medianRate(
                    Measures.DUEWHEEL_WARM_UP_JOBS,
                    MILLION,
                    MILLION,
                    count ->
                        measures
                            .site()
                            .onFreshDatabase(
                                database ->
                                    holdSnapshot
                                        ? drainUnderSnapshot(crew, database, count)
                                        : measures.drain(crew, database, Setup.PLAIN, count))));
  }

  private double drainUnderSnapshot(Crew crew, Database database, int count) {
    try (Connection holder = DriverManager.getConnection(database.jdbcUrl());
        Statement statement = holder.createStatement()) {
      crew.open(database, Setup.PLAIN); // A migration may wait for older snapshots.
      crew.disconnect();
      holder.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      holder.setAutoCommit(false);
      statement.execute("SELECT count(*) FROM pg_class");
      return measures.drain(crew, database, Setup.PLAIN, count);
    } catch (SQLException e) {
      throw new RunFailure("cannot hold a snapshot", e);
    }
  }

  private double besideBystanders(Setup setup) {
    Load bystanders = Load.bulk(Load.Shape.BYSTANDER, measures.scale().jobs(200_000));
    return measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew ->
            measures.drainRate(
                crew,
                setup,
                count ->
                    measures
                        .site()
                        .onFreshDatabase(
                            database -> {
                              crew.open(database, setup);
                              crew.first().enqueue(bystanders);
                              crew.disconnect();
                              return measures.drain(crew, database, setup, count);
                            })));
  }

  /** The target is to finish, which any rate shows. */
  private void smallHeap() {
    int count = measures.scale().jobs(MILLION);
    Setup setup = Setup.PLAIN.withHistory(Setup.History.DEFAULT);
    Load load = Load.bulk(Load.Shape.DUE, count);
    inSmallHeap(
        "small-heap-import", (crew, database) -> count / measures.enqueue(crew, database, load));
    inSmallHeap(
        "small-heap-drain",
        (crew, database) -> count / measures.drain(crew, database, setup, count));
  }

  private void inSmallHeap(String name, ToDoubleBiFunction<Crew, Database> run) {
    board.ours(
        name,
        Unit.JOBS_PER_SECOND,
        () -> once(run, "-Xmx128m", "-XX:+ExitOnOutOfMemoryError"),
        () -> null,
        Row.Target.figure(1));
  }

  private void idle() {
    board.ours(
        "idle-cpu",
        Unit.PERCENT_OF_CORE,
        () ->
            once(
                (crew, database) ->
                    100 * idleRate(crew, database, () -> crew.first().cpuTime().toNanos() / 1e9)),
        () -> null,
        Row.Target.figure(1));
    if (board.store() != Store.SQLITE) {
      boolean notifies = board.store() == Store.POSTGRES || board.store() == Store.REDIS;
      board.ours(
          "idle-calls",
          Unit.CALLS_PER_SECOND,
          () -> once(this::idleCalls),
          () -> null,
          notifies ? Row.Target.figure(2) : null);
    }
  }

  private double idleCalls(Crew crew, Database database) {
    try (DelayProxy proxy = new DelayProxy(measures.site().port(), Duration.ZERO)) {
      return idleRate(crew, proxy.reroute(database), () -> (double) proxy.requests());
    }
  }

  /** How much a meter rises each second while a worker has nothing to do. */
  private double idleRate(Crew crew, Database database, DoubleSupplier meter) {
    Duration window = measures.scale().time(Duration.ofSeconds(20));
    crew.open(database, Setup.PLAIN);
    crew.work(1);
    WallClock.sleep(window.dividedBy(2)); // Start-up and its compilations are no part of idling.
    double before = meter.getAsDouble();
    WallClock.sleep(window);
    double rise = meter.getAsDouble() - before;
    crew.first().enqueue(Load.bulk(Load.Shape.DUE, 1)); // A dead worker would be cheap too.
    crew.finish(1);
    return rise / (window.toNanos() / 1e9);
  }

  private double once(ToDoubleBiFunction<Crew, Database> run, String... javaOptions) {
    return measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew -> measures.site().onFreshDatabase(database -> run.applyAsDouble(crew, database)),
        javaOptions);
  }
}
