package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.servers.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Which systems take part.
 *
 * @param named if not empty, only these do
 */
public record Lineup(Set<Contender> named, Breadth breadth) {
  /** Who is measured beside Duewheel when no system is named. */
  public enum Breadth {
    LEADERS,
    EVERYONE_DRAINS,
    EVERYONE
  }

  /** The systems for a workload that compares several. */
  List<Contender> of(Workload workload, Store store) {
    return Arrays.stream(Contender.values())
        .filter(contender -> contender.runsOn(store) && takesPart(contender, workload, store))
        .toList();
  }

  boolean admits(Contender contender) {
    return named.isEmpty() || named.contains(contender);
  }

  private boolean takesPart(Contender contender, Workload workload, Store store) {
    if (!admits(contender)) {
      return false;
    }
    if (contender == Contender.DUEWHEEL || Targets.leaders(workload, store).contains(contender)) {
      return true;
    }
    // Only the leaders' adapters follow the untuned inputs.
    return workload.group() == Workload.Group.PEERS
        && (!named.isEmpty()
            || breadth == Breadth.EVERYONE
            || (breadth == Breadth.EVERYONE_DRAINS && workload == Workload.DRAIN));
  }
}
