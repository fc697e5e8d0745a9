package io.duewheel.bench.adapter;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.jdbc.MariaDBJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.JacksonSerializer;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.duewheel.servers.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** db-scheduler with the settings that were fastest on each store. */
final class DbSchedulerAdapter implements Adapter {
  private final Store store;
  private final Setup setup;
  private final boolean skipLocked;
  private final HikariDataSource pool;
  private final HikariDataSource bulkPool;
  private final Scheduler client;
  private final Scheduler bulkClient;
  private @Nullable Scheduler worker;

  DbSchedulerAdapter(Database database, Setup setup, boolean skipLocked) {
    this.store = database.store();
    this.setup = setup;
    this.skipLocked = skipLocked;
    HikariConfig config = Pools.configure(database);
    if (skipLocked) {
      config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    }
    pool = new HikariDataSource(config);
    createTableIfMissing();
    client = builder(pool, List.of()).build();
    if (store == Store.SQLITE) {
      // In autocommit mode, SQLite would sync each row of a batch.
      HikariConfig transactional = Pools.configure(database);
      transactional.setAutoCommit(false);
      bulkPool = new HikariDataSource(transactional);
      bulkClient = builder(bulkPool, List.of()).commitWhenAutocommitDisabled(true).build();
    } else {
      bulkPool = pool;
      bulkClient = client;
    }
  }

  @Override
  public void enqueue(Draft job) {
    client.scheduleIfNotExists(instance(job));
  }

  @Override
  public void enqueueAll(List<Draft> jobs) {
    bulkClient.scheduleBatch(
        jobs.stream().<SchedulableInstance<?>>map(DbSchedulerAdapter::instance).toList());
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    List<Task<?>> tasks = new ArrayList<>();
    for (int kind = 0; kind < setup.kinds(); kind++) {
      tasks.add(
          Tasks.oneTime("count" + kind, Payload.class)
              .execute((instance, context) -> handler.accept(instance.getData())));
    }
    worker = builder(pool, tasks).build();
    worker.start();
  }

  @Override
  public long unfinished() {
    return Pools.countRows(pool, "scheduled_tasks");
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.stop();
    }
    bulkPool.close();
    pool.close();
  }

  private void createTableIfMissing() {
    try {
      unfinished();
    } catch (IllegalStateException missing) {
      Pools.execute(pool, DbSchedulerDialects.schema(store));
    }
  }

  private SchedulerBuilder builder(HikariDataSource source, List<Task<?>> tasks) {
    SchedulerBuilder builder =
        Scheduler.create(source, tasks)
            .serializer(new JacksonSerializer())
            .pollingInterval(Duration.ofMillis(setup.goal() == Setup.Goal.THROUGHPUT ? 100 : 10))
            .threads(store == Store.SQLITE ? 1 : 20);
    if (skipLocked) {
      return builder
          .jdbcCustomization(new DbSchedulerDialects.SkipLocked())
          .pollUsingLockAndFetch(20, 100);
    }
    return switch (store) {
      case POSTGRES -> builder.pollUsingLockAndFetch(20, 100);
      case SQLITE ->
          builder
              .jdbcCustomization(new DbSchedulerDialects.Sqlite())
              .pollUsingFetchAndLockOnExecute(0, 200);
      default ->
          builder
              .jdbcCustomization(new MariaDBJdbcCustomization(true))
              .pollUsingFetchAndLockOnExecute(0.5, 20);
    };
  }

  private static SchedulableInstance<Payload> instance(Draft job) {
    String id = Integer.toString(job.payload().n());
    return SchedulableInstance.of(
        new TaskInstance<>("count" + job.kind(), id, job.payload()), job.runAtOrNow());
  }
}
