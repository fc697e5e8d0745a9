package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.report.Row;
import io.duewheel.servers.Store;
import java.util.List;
import java.util.function.Consumer;

/** Runs workloads on one store after another. */
public record Suite(List<Workload> workloads, Lineup lineup, Scale scale, Launcher launcher) {
  /** Starts the store's server, and passes on each row as soon as it is known. */
  public void run(Store store, Consumer<Row> results) {
    try (Site site = new Site(store)) {
      Measures measures = new Measures(site, scale, launcher);
      Scoreboard board = new Scoreboard(store, lineup, results);
      for (Workload workload : workloads) {
        if (!workload.appliesTo(store)) {
          continue;
        }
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
}
