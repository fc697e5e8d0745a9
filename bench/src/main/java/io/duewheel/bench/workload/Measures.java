package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.Load;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The basic measurements, each written once for every system. */
record Measures(Site site, Scale scale, Launcher launcher) {
  private static final int MOST_JOBS = 3_000_000;
  private static final long MOST_PAYLOAD_BYTES = 1_000_000_000;
  private static final int WARM_UP_JOBS = 2000;

  /** Duewheel would be through a small first run before the compiler had begun. */
  static final int DUEWHEEL_WARM_UP_JOBS = 50_000;

  /** Starts processes of a system, measures with them, and ends them. */
  double withCrew(
      Contender contender, int size, ToDoubleFunction<Crew> measure, String... javaOptions) {
    List<String> command = launcher.command(contender, List.of(javaOptions));
    try (Crew crew =
        new Crew(Stream.generate(() -> new Agent(contender, command)).limit(size).toList())) {
      return measure.applyAsDouble(crew);
    }
  }

  /** Jobs per second that one worker process drains. */
  double drainRate(Contender contender, Setup setup) {
    return withCrew(
        contender,
        1,
        crew ->
            drainRate(
                crew,
                setup,
                count -> site.onFreshDatabase(database -> drain(crew, database, setup, count))));
  }

  /** Jobs per second, for a caller that arranges each drain itself. */
  double drainRate(Crew crew, Setup setup, IntToDoubleFunction drain) {
    int most = (int) Math.min(MOST_JOBS, MOST_PAYLOAD_BYTES / setup.payloadBytes());
    boolean fast = crew.first().contender() == Contender.DUEWHEEL && setup.handlerMillis() == 0;
    return scale.medianRate(fast ? DUEWHEEL_WARM_UP_JOBS : WARM_UP_JOBS, 0, most, drain);
  }

  /** Preloads due jobs, drains them, and returns the seconds that the drain took. */
  double drain(Crew crew, Database database, Setup setup, int count) {
    crew.open(database, setup);
    crew.first().enqueue(Load.bulk(Load.Shape.DUE, count));
    if (crew.first().contender() != Contender.DUEWHEEL) {
      site.analyze(database); // Part of the others' tuning. Duewheel has to do without.
    }
    crew.work(count);
    return crew.finish(count).seconds();
  }

  /** Jobs per second that are stored. The jobs are counted afterwards, not run. */
  double enqueueRate(Contender contender, int callers, int perCall) {
    return withCrew(
        contender,
        1,
        crew ->
            scale.medianRate(
                WARM_UP_JOBS,
                0,
                MOST_JOBS,
                count -> {
                  Load load = new Load(Load.Shape.DUE, count, perCall, callers, 0, 0);
                  return site.onFreshDatabase(database -> enqueue(crew, database, load));
                }));
  }

  /** Stores a load, checks that all of it is there, and returns the seconds that storing took. */
  double enqueue(Crew crew, Database database, Load load) {
    crew.open(database, Setup.PLAIN);
    double seconds = crew.first().enqueue(load);
    long stored = crew.first().unfinished();
    crew.disconnect();
    if (stored != load.count()) {
      throw new RunFailure("the store holds " + stored + " of " + load.count() + " jobs");
    }
    return seconds;
  }

  double bytesPerWaitingJob(Contender contender) {
    int count = scale.jobs(100_000);
    return withCrew(
        contender,
        1,
        crew ->
            site.onFreshDatabase(
                database -> {
                  crew.open(database, Setup.PLAIN); // Empty tables are no part of a job's cost.
                  crew.disconnect();
                  long empty = site.bytesUsed(database);
                  enqueue(crew, database, Load.bulk(Load.Shape.DUE, count));
                  return (site.bytesUsed(database) - empty) / (double) count;
                }));
  }
}
