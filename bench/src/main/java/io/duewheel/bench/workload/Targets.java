package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.report.Row;
import io.duewheel.servers.Store;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ratio to the best peer that Duewheel is to reach, and who that peer has been. */
final class Targets {
  /** For a drain on MariaDB, to db-scheduler with {@code SKIP LOCKED} added. */
  static final Row.Target OVER_SKIP_LOCKED = Row.Target.ratio(3);

  private Targets() {}

  static Row.@Nullable Target of(Workload workload, Store store) {
    return switch (workload) {
      case DRAIN -> pick(store, 2, 5, 7, 30);
      case DRAIN_HISTORY -> pick(store, 1.2, 4, 6, 25);
      case ENQUEUE_16 -> pick(store, 2.5, 1.5, 2, 5);
      case ENQUEUE_1 -> pick(store, 1, 1, 1, 1);
      case BULK -> pick(store, 2, 4, 1.1, 2);
      case LATENESS -> pick(store, 1 / 3.0, 1, 1 / 3.0, 1 / 3.0);
      case PICKUP -> pick(store, 1, 1, 1, 0.5);
      case BYTES -> Row.Target.ratio(store == Store.REDIS ? 0.45 : 1.3);
      default -> null;
    };
  }

  /** The peers that have led a workload. A run with all peers shows whether they still do. */
  static Set<Contender> leaders(Workload workload, Store store) {
    return switch (store) {
      case SQLITE, MARIADB, MYSQL -> Set.of(Contender.DB_SCHEDULER);
      case REDIS ->
          Set.of(
              workload == Workload.BULK || workload == Workload.LATENESS
                  ? Contender.REDISSON
                  : Contender.BULLMQ);
      case POSTGRES ->
          switch (workload) {
            case ENQUEUE_16, BULK, BYTES -> Set.of(Contender.DB_SCHEDULER);
            case ENQUEUE_1 -> Set.of(Contender.JOBRUNR, Contender.DB_SCHEDULER);
            case LATENESS -> Set.of(Contender.DB_SCHEDULER, Contender.GRAPHILE_WORKER);
            default -> Set.of(Contender.GRAPHILE_WORKER);
          };
    };
  }

  private static Row.@Nullable Target pick(
      Store store, double postgres, double redis, double mariadb, double sqlite) {
    return switch (store) {
      case POSTGRES -> Row.Target.ratio(postgres);
      case REDIS -> Row.Target.ratio(redis);
      case MARIADB -> Row.Target.ratio(mariadb);
      case SQLITE -> Row.Target.ratio(sqlite);
      case MYSQL -> null;
    };
  }
}
