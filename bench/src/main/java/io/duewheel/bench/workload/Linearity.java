package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Feature;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Unit;

/** The time per job of 100,000 tied jobs, to that of 10,000. Quadratic work would show as 10x. */
record Linearity(Measures measures, Scoreboard board, Feature feature) {
  private static final Row.Target LINEAR = Row.Target.ratio(1.5);

  void run(Workload workload) {
    measures.withCrew(
        Contender.DUEWHEEL,
        1,
        crew -> {
          // The small run comes last: in a colder JVM it would be slower, and flatter the ratio.
          Row large =
              board.measure(
                  workload.toString(),
                  Contender.DUEWHEEL,
                  Unit.MICROS_PER_JOB,
                  () -> {
                    // A fan-in is over so soon that a JIT would be most of its first run.
                    microsPerJob(crew, feature == Feature.FAN_IN ? 100_000 : 2000);
                    return microsPerJob(crew, 100_000);
                  });
          Reference small =
              board.own(
                  workload + " of 10,000", Unit.MICROS_PER_JOB, () -> microsPerJob(crew, 10_000));
          board.report(large, small, LINEAR);
          return 0;
        });
  }

  private double microsPerJob(Crew crew, int fullCount) {
    int count = measures.scale().jobs(fullCount);
    return measures.site().onFreshDatabase(database -> seconds(crew, database, count))
        * 1e6
        / count;
  }

  private double seconds(Crew crew, Database database, int count) {
    Setup setup = Setup.PLAIN.using(feature);
    if (feature != Feature.FAN_IN) {
      return measures.drain(crew, database, setup, count);
    }
    crew.open(database, setup);
    double enqueueing = crew.first().enqueue(new Load(Load.Shape.DUE, count, count, 1, 0, 0));
    crew.work(count);
    return enqueueing + crew.finish(count).seconds();
  }
}
