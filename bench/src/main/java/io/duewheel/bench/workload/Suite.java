package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.report.Row;
import io.duewheel.servers.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Runs workloads on one store after another.
 *
 * @param earlier results whose plain drains serve as references, unless the drain is a workload
 *     here
 */
public record Suite(
    List<Workload> workloads, Lineup lineup, Scale scale, Launcher launcher, List<Row> earlier) {
  /** Starts the store's server, and passes on each row as soon as it is known. */
  public void run(Store store, Consumer<Row> results) {
    try (Site site = new Site(store)) {
      Measures measures = new Measures(site, scale, launcher);
      Map<String, Row> measured = earlierDrains();
      for (Workload workload : workloads) {
        if (!workload.appliesTo(store)) {
          continue;
        }
        int runs = workload.runsOnce() ? 1 : scale.runs();
        Scoreboard board = new Scoreboard(store, lineup, runs, measured, results);
        switch (workload.group()) {
          case PEERS -> new PeerWorkloads(measures, board).run(workload);
          case UNTUNED -> new UntunedWorkloads(measures, board).run(workload);
          case OURSELVES -> {
            if (lineup.admits(Contender.DUEWHEEL)) {
              new OwnWorkloads(measures, board).run(workload);
            }
          }
        }
      }
    }
  }

  private Map<String, Row> earlierDrains() {
    Map<String, Row> drains = new HashMap<>();
    if (!workloads.contains(Workload.DRAIN)) {
      earlier.stream()
          .filter(row -> row.workload().equals(Workload.DRAIN.toString()) && row.value() != null)
          .forEach(row -> drains.put(Row.key(row.store(), row.workload(), row.system()), row));
    }
    return drains;
  }
}
