package io.duewheel.contract.process;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.process.NodeMain.HELD;
import static io.duewheel.contract.process.NodeMain.QUICK;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** SQLite is left out: its clock is that of the one host on which all its processes run. */
class SkewedClockTest extends QueueTest {
  private static final Duration SKEW = Duration.ofMinutes(10);

  @OnEveryStore(except = SQLITE)
  void clocksThatAreTenMinutesOutStartNothingEarlyAndStealNoLease() throws IOException {
    Node behind = Node.skewed(sandbox, SKEW.negated()).tell("work", LEASE);
    String held = enqueue(HELD.job("succeed"));
    behind.awaitEvents("started", 1);
    String notDue = enqueue(QUICK.job("").delay(SKEW.dividedBy(2)));
    Node ahead = Node.skewed(sandbox, SKEW).tell("work", LEASE);

    Duration delay = Duration.ofSeconds(2);
    for (Node producer : List.of(behind, ahead)) {
      Instant earliest = Instant.now().plus(delay);
      String id = producer.tell("enqueue", delay).awaitEvents("enqueued", 1).get(0);
      await()
          .until(
              () -> behind.events("started").contains(id) || ahead.events("started").contains(id));

      assertThat(Instant.now()).isAfterOrEqualTo(earliest);
      Job job = awaitState(id, JobState.SUCCEEDED);
      assertThat(job.attempts().get(0).startedAt())
          .isBetween(earliest, Instant.now().plus(Waiting.PATIENCE));
    }
    behind.release();

    assertThat(awaitState(held, JobState.SUCCEEDED).attempts()).hasSize(1);
    assertThat(ahead.events("started")).doesNotContain(held);
    assertThat(behind.events("started")).containsOnlyOnce(held);
    assertThat(job(notDue).state()).isEqualTo(JobState.SCHEDULED);
  }
}
