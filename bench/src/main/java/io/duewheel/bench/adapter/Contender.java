package io.duewheel.bench.adapter;

import io.duewheel.servers.Store;
import java.util.Locale;
import java.util.Set;

/** The systems that can be measured. */
public enum Contender {
  DUEWHEEL(Store.values()),
  DB_SCHEDULER(Store.SQLITE, Store.POSTGRES, Store.MARIADB, Store.MYSQL),
  JOBRUNR(Store.POSTGRES, Store.MARIADB, Store.MYSQL),
  REDISSON(Store.REDIS),
  GRAPHILE_WORKER(Store.POSTGRES),
  BULLMQ(Store.REDIS),
  /** db-scheduler with a subclass of ours that lets it claim with {@code SKIP LOCKED}. */
  DB_SCHEDULER_SKIP_LOCKED(Store.MARIADB, Store.MYSQL),
  PLAIN_SQL(Store.POSTGRES, Store.MARIADB, Store.MYSQL),
  PLAIN_REDIS(Store.REDIS);

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Store> stores;

  Contender(Store... stores) {
    this.stores = Set.of(stores);
  }

  public boolean runsOn(Store store) {
    return stores.contains(store);
  }

  public boolean needsNode() {
    return this == GRAPHILE_WORKER || this == BULLMQ;
  }

  /** Whether this is another project as released. Ratios are to the best of those. */
  public boolean isPeer() {
    return switch (this) {
      case DB_SCHEDULER, JOBRUNR, REDISSON, GRAPHILE_WORKER, BULLMQ -> true;
      case DUEWHEEL, DB_SCHEDULER_SKIP_LOCKED, PLAIN_SQL, PLAIN_REDIS -> false;
    };
  }

  public Adapter open(Database database, Setup setup) {
    return switch (this) {
      case DUEWHEEL -> new DuewheelAdapter(database, setup);
      case DB_SCHEDULER -> new DbSchedulerAdapter(database, setup, false);
      case DB_SCHEDULER_SKIP_LOCKED -> new DbSchedulerAdapter(database, setup, true);
      case JOBRUNR -> new JobRunrAdapter(database);
      case REDISSON -> new RedissonAdapter(database);
      case PLAIN_SQL -> new PlainSqlAdapter(database);
      case PLAIN_REDIS -> new PlainRedisAdapter(database);
      case GRAPHILE_WORKER, BULLMQ -> throw new IllegalStateException(this + " runs on Node");
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
