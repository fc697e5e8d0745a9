package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.agent.WallClock;
import java.time.Duration;
import java.util.List;

/** How long jobs wait for their handler: the 99th percentile, in milliseconds. */
record Latencies(Measures measures) {
  private static final int WARM_UP_JOBS = 10_000;

  /** Time to store the first jobs before they fall due. */
  private static final long LEAD_MICROS = 1_000_000;

  double lateness(Contender contender) {
    return measures.withCrew(
        contender, 1, crew -> lateness(crew, Setup.PLAIN, measures.site()::onFreshDatabase));
  }

  /** Handler start minus due time, for 5,000 jobs due evenly over 10 s. */
  double lateness(Crew crew, Setup setup, Databases databases) {
    Scale scale = measures.scale();
    databases.measure(database -> spread(crew, database, setup, scale.jobs(WARM_UP_JOBS), 100));
    return scale.median(
        () -> databases.measure(database -> spread(crew, database, setup, scale.jobs(5000), 2000)));
  }

  /**
   * From an enqueue call in another process to the handler's start, with a mean gap between jobs.
   */
  double pickup(Contender contender, int count, Duration gap) {
    Scale scale = measures.scale();
    // Paced, so that each job takes the path that is measured and a JIT has time to finish with it.
    Load warmUp = new Load(Load.Shape.PACED, scale.jobs(WARM_UP_JOBS * 3 / 2), 1, 1, 0, 500);
    Load paced = new Load(Load.Shape.PACED, scale.jobs(count), 1, 1, 0, gap.toNanos() / 1000);
    return measures.withCrew(
        contender,
        2,
        both -> {
          pickup(both, warmUp);
          return scale.median(() -> pickup(both, paced));
        });
  }

  private double pickup(Crew both, Load load) {
    Crew worker = new Crew(List.of(both.first()));
    Agent producer = both.agents().get(1);
    return measures
        .site()
        .onFreshDatabase(
            database -> {
              both.open(database, Setup.PLAIN.tunedFor(Setup.Goal.PICKUP));
              worker.work(load.count());
              WallClock.sleep(Duration.ofMillis(500)); // Lets the worker connect and fall idle.
              producer.enqueue(load);
              Finish finish = worker.finish(load.count());
              producer.disconnect();
              // The first jobs pay for opening connections and planning statements, once.
              return finish.p99DelayMillis(load.count() / 5);
            });
  }

  private static double spread(
      Crew crew, Database database, Setup setup, int count, long gapMicros) {
    crew.open(database, setup.tunedFor(Setup.Goal.LATENESS));
    crew.work(count);
    crew.first()
        .enqueue(
            new Load(
                Load.Shape.SPREAD,
                count,
                Load.BULK,
                1,
                WallClock.micros() + LEAD_MICROS,
                gapMicros));
    return crew.finish(count).p99DelayMillis(0);
  }
}
