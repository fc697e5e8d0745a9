package io.duewheel.contract.process;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static io.duewheel.contract.process.NodeMain.HELD;
import static io.duewheel.contract.process.NodeMain.QUICK;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

class SignalTest extends QueueTest {
  @OnEveryStore
  void aWorkerThatWasFrozenPastItsLeaseCanChangeNothing() throws Exception {
    List<String> endings = List.of("succeed", "fail", "succeed", "fail");
    List<String> ids = enqueue(4, i -> HELD.job(endings.get(i)));
    Node frozen = Node.working(sandbox, LEASE);
    frozen.awaitEvents("started", 4);
    freeze(frozen);

    // When the frozen worker wakes, its jobs have finished or are in other hands.
    HeldJobs held = hold(HELD);
    for (int i = 0; i < 3; i++) {
      held.next().succeed();
    }
    HeldAttempt takenOver = held.next();
    awaitCount(JobState.SUCCEEDED, 3);
    List<Job> before = ids.stream().map(this::job).toList();

    frozen.release();
    frozen.signal("CONT");
    frozen.signal("TERM");
    frozen.awaitExit();

    assertThat(ids).map(this::job).isEqualTo(before);
    assertThat(takenOver.job().shouldStop()).isFalse();
    takenOver.succeed();
    assertThat(awaitState(takenOver.job().id(), JobState.SUCCEEDED).result()).isNull();
  }

  @OnEveryStore
  void aWorkerWhoseRenewalIsRefusedInterruptsItsHandler() throws Exception {
    String id = enqueue(HELD.job("succeed"));
    Node frozen = Node.working(sandbox, LEASE);
    frozen.awaitEvents("started", 1);
    freeze(frozen);
    HeldAttempt takenOver = hold(HELD).next();

    frozen.signal("CONT");

    assertThat(frozen.awaitEvents("interrupted", 1)).containsExactly(id);
    takenOver.fail();
    assertThat(await().until(() -> job(id), job -> job.state() != JobState.RUNNING).result())
        .isNull();
  }

  @OnEveryStore
  void anExpiredLeaseIsGoodUntilItIsReclaimed() throws Exception {
    String id = enqueue(HELD.job("succeed"));
    Node frozen = Node.working(sandbox, LEASE);
    frozen.awaitEvents("started", 1);
    freeze(frozen);
    holdsFor(LEASE.multipliedBy(2), () -> assertThat(job(id).state()).isEqualTo(JobState.RUNNING));

    frozen.release();
    frozen.signal("CONT");

    assertThat(awaitState(id, JobState.SUCCEEDED).result()).isEqualTo(quoted("from the node"));
    assertThat(frozen.events("started")).containsExactly(id);
  }

  @OnEveryStore
  void afterSigtermALongJobFinishesOnceAndEnqueuesButNothingNewIsClaimed() throws IOException {
    String parent = enqueue(HELD.job("enqueue"));
    Node node = Node.working(sandbox, LEASE);
    node.awaitEvents("working", 1);
    node.awaitEvents("started", 1);
    HeldJobs rival = hold(HELD);

    node.signal("TERM");
    holdsFor(LEASE.multipliedBy(3), () -> assertThat(node.hasExited()).isFalse());
    String latecomer = enqueue(QUICK.job(""));
    holdsFor(LEASE, () -> assertThat(job(latecomer).state()).isEqualTo(JobState.READY));
    node.release();
    node.awaitExit();

    assertThat(job(parent).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(node.events("started")).containsExactly(parent);
    assertThat(node.events("interrupted")).isEmpty();
    assertThat(rival.started()).isEmpty();
    assertThat(ids(inState(JobState.READY)))
        .containsExactly(latecomer, node.events("enqueued").get(0));
  }

  /** A process frozen with SQLite's write lock would stop all others, so hold that meanwhile. */
  private void freeze(Node node) throws IOException, SQLException {
    if (sandbox.kind() != SQLITE) {
      node.freeze();
      return;
    }
    try (Sql writer = sandbox.sql()) {
      writer.execute("BEGIN IMMEDIATE");
      node.freeze();
    }
  }
}
