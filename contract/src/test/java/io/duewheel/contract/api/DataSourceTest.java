package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static io.duewheel.servers.Store.MARIADB;
import static io.duewheel.servers.Store.MYSQL;
import static io.duewheel.servers.Store.POSTGRES;
import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import javax.sql.DataSource;

class DataSourceTest extends QueueTest {
  @OnEveryStore(except = REDIS)
  void aUsersPoolServesTheQueueAndStaysOpen() {
    HikariDataSource pool = sandbox.pool(config -> {});

    assertRunsJobs(pool);

    assertThat(pool.isClosed()).isFalse();
    eventually(() -> assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero());
  }

  @OnEveryStore(except = REDIS)
  void workIsCommittedWhenThePoolHasAutocommitOff() {
    assertRunsJobs(sandbox.pool(config -> config.setAutoCommit(false)));
  }

  @OnEveryStore(except = REDIS)
  void aPoolOfTwoConnectionsIsEnough() {
    assertRunsJobs(sandbox.pool(config -> config.setMaximumPoolSize(2)));
  }

  @OnEveryStore(only = {POSTGRES, MARIADB, MYSQL})
  void crowdsOnANearlyEmptyQueueSeeNoErrorUnderRepeatableRead() throws Exception {
    Queue<String> runs = new ConcurrentLinkedQueue<>();
    List<Duewheel> instances = new ArrayList<>();
    DataSource pool =
        sandbox.pool(
            config -> {
              config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
              config.setMaximumPoolSize(64);
              config.setMinimumIdle(0);
            });
    for (int i = 0; i < 16; i++) {
      instances.add(sandbox.closeLater(Duewheel.open(pool)));
      instances.get(i).worker().concurrency(1).handle(NOTE, job -> runs.add(job.id())).start();
    }

    List<List<Enqueued>> answers =
        together(
            16,
            producer ->
                IntStream.range(0, 25)
                    .mapToObj(
                        i ->
                            instances
                                .get(producer)
                                .enqueue(i % 2 == 0 ? NOTE.job("") : NOTE.job("").key("k" + i)))
                    .toList());

    List<String> created =
        answers.stream().flatMap(List::stream).filter(Enqueued::created).map(Enqueued::id).toList();
    awaitCount(JobState.SUCCEEDED, created.size());
    assertThat(runs).containsExactlyInAnyOrderElementsOf(created);
  }

  /** Works through the data source, and watches through an instance that has its own pool. */
  private void assertRunsJobs(DataSource dataSource) {
    try (Duewheel pooled = Duewheel.open(dataSource)) {
      String id = pooled.enqueue(NOTE.job("").key("k")).id();
      assertThat(job(id).state()).isEqualTo(JobState.READY);

      HeldJobs held = sandbox.heldJobs();
      pooled.worker().lease(LEASE).handle(NOTE, held).start();
      try {
        held.next();
        holdsFor(
            LEASE.multipliedBy(2), () -> assertThat(job(id).state()).isEqualTo(JobState.RUNNING));
        assertThat(pooled.cancel(pooled.enqueue(MEMO.job("")).id())).isEqualTo(Outcome.CANCELLED);
      } finally {
        held.releaseAll();
      }
      awaitState(id, JobState.SUCCEEDED);
      assertThat(count(JobState.CANCELLED)).isEqualTo(1);
    }
  }
}
