package io.duewheel.contract.cost;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.servers.Store.REDIS;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Due;
import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.Worker;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.contract.harness.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs alone, since the counters of MySQL and Redis cover the whole server. */
@Isolated
class NoScanTest extends SandboxTest {
  private static final JobType<String> UNHANDLED = JobType.of("unhandled", String.class);

  @OnEveryStore
  void everydayCallsReadNoMoreBesideABacklogAndAHistory() throws IOException, SQLException {
    // SQLite's reads are counted in whole pages, which takes larger piles to outweigh.
    int pile = sandbox.kind() == SQLITE ? 200_000 : 10_000;
    ReadMeter meter = new ReadMeter(sandbox);
    meter.measure(jobs -> pileUp(jobs, 10));
    if (sandbox.kind() != REDIS) {
      // The hardest case for a planner: its statistics are from when the tables were nearly empty.
      try (Sql sql = sandbox.sql()) {
        sql.analyze();
      }
    }
    meter.measure(this::everydayCalls); // Loads the classes, which are read from files too.
    long nearlyEmpty = meter.measure(this::everydayCalls);

    meter.measure(jobs -> pileUp(jobs, pile));
    long loaded = meter.measure(this::everydayCalls);

    long scan =
        meter.measure(
            jobs ->
                assertThat(
                        jobs.stream(JobQuery.all().type("unhandled").limit(JobQuery.MAX_LIMIT))
                            .count())
                    .isGreaterThan(pile));
    assertThat(scan).as("the meter notices a scan").isGreaterThan(pile);
    assertThat(loaded)
        .as("reads, against %s on a nearly empty store", nearlyEmpty)
        .isLessThan(nearlyEmpty + pile / 2);
  }

  /** Makes piles that a careless claim or look-up would have to walk through. */
  private static void pileUp(Duewheel jobs, int size) {
    jobs.enqueueAll(Collections.nCopies(size, NOTE.job("")));
    jobs.worker().handle(NOTE, job -> {}).start().drain(Duration.ZERO);
    jobs.enqueueAll(
        IntStream.range(0, size)
            .mapToObj(i -> NOTE.job("").priority(9).delay(HOUR).key(size + "-" + i))
            .toList());
    jobs.enqueueAll(Collections.nCopies(size, UNHANDLED.job("").priority(9)));
    jobs.enqueueAll(Collections.nCopies(size, MEMO.job("")));
  }

  private void everydayCalls(Duewheel jobs) {
    String id = jobs.enqueue(NOTE.job("")).id();
    // A planner that looks one key up may still scan for a list of them.
    jobs.enqueueAll(IntStream.range(0, 100).mapToObj(i -> NOTE.job("").key("batch-" + i)).toList());
    jobs.enqueue(NOTE.job("").key("k").delay(HOUR));
    jobs.enqueue(NOTE.job("").key("k").onConflict(OnConflict.REPLACE));
    assertThat(jobs.reschedule(NOTE, "k", Due.after(HOUR))).isEqualTo(Outcome.RESCHEDULED);
    assertThat(jobs.find(new JobRef.ByKey(null, "note", "k"))).isPresent();
    assertThat(jobs.cancel(NOTE, "k")).isEqualTo(Outcome.CANCELLED);
    assertThat(jobs.find(jobs.newIds().first())).isEmpty();

    jobs.worker().handle(NOTE, job -> {}).start().drain(Duration.ZERO);
    assertThat(jobs.find(id).map(Job::state)).contains(JobState.SUCCEEDED);

    // A claim from the front of a long line of ready jobs, and the handing back of that job.
    CountDownLatch started = new CountDownLatch(1);
    Worker worker =
        jobs.worker()
            .concurrency(1)
            .shutdownGrace(Duration.ZERO)
            .handle(
                MEMO,
                job -> {
                  started.countDown();
                  Thread.sleep(HOUR.toMillis());
                })
            .start();
    await().until(() -> started.getCount() == 0);
    worker.close();

    for (JobState state : List.of(JobState.READY, JobState.SCHEDULED, JobState.SUCCEEDED)) {
      JobQuery query = JobQuery.all().state(state).limit(2);
      assertThat(jobs.list(query.cursor(jobs.list(query).cursor())).jobs()).hasSize(2);
    }
  }
}
