package io.duewheel.contract.fault;

import static io.duewheel.contract.harness.Waiting.holdsFor;
import static io.duewheel.servers.Store.MARIADB;
import static io.duewheel.servers.Store.MYSQL;
import static io.duewheel.servers.Store.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.duewheel.Duewheel;
import io.duewheel.JobState;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;

class DryPoolTest extends QueueTest {
  @OnEveryStore(only = {POSTGRES, MARIADB, MYSQL})
  void leasesAreKeptAndACancelIsHeardWhileThePoolLendsNothing() {
    HikariDataSource pool = sandbox.pool(config -> config.setAllowPoolSuspension(true));
    HeldJobs held = sandbox.heldJobs();
    sandbox.closeLater(Duewheel.open(pool)).worker().lease(LEASE).handle(NOTE, held).start();
    enqueue(2, i -> NOTE.job(""));
    HeldAttempt cancelled = held.next();
    held.next();
    jobs.worker().lease(LEASE).handle(NOTE, held).start();
    holdsFor(LEASE, () -> assertThat(count(JobState.RUNNING)).isEqualTo(2));

    pool.getHikariPoolMXBean().suspendPool();
    try {
      jobs.cancel(cancelled.job().id());

      holdsFor(LEASE.multipliedBy(4), () -> assertThat(held.started()).hasSize(2));
      cancelled.awaitInterrupt();
    } finally {
      pool.getHikariPoolMXBean().resumePool();
    }
  }
}
