package io.duewheel.contract.process;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.process.NodeMain.FATAL;
import static io.duewheel.contract.process.NodeMain.HELD;
import static io.duewheel.contract.process.NodeMain.QUICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.duewheel.Backoff;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.servers.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

class CrashTest extends QueueTest {
  @OnEveryStore
  void everyAcceptedJobSucceedsThoughWorkersAreKilledAgainAndAgain() throws IOException {
    Set<String> unstarted = new HashSet<>(enqueue(100_000, i -> QUICK.job("")));

    for (int kills = 0; kills < 4; kills++) {
      Node node = Node.working(sandbox, LEASE);
      node.awaitEvents("started", Math.min(unstarted.size(), 5000));
      node.kill();
      node.events("started").forEach(unstarted::remove);
    }
    Queue<String> finishedHere = new ConcurrentLinkedQueue<>();
    drain(QUICK, job -> finishedHere.add(job.id()));

    finishedHere.forEach(unstarted::remove);
    assertThat(unstarted).isEmpty();
    assertThat(
            jobs.stream(JobQuery.all().limit(JobQuery.MAX_LIMIT))
                .collect(Collectors.groupingBy(Job::state, Collectors.counting())))
        .containsOnly(entry(JobState.SUCCEEDED, 100_000L));
  }

  @OnEveryStore
  void aKilledWorkersJobRunsAgainButNotBeforeItsLeaseEnds() throws IOException {
    Duration lease = Duration.ofSeconds(4);
    Node node = Node.working(sandbox, lease);
    node.awaitEvents("working", 1);
    Job job = job(enqueue(HELD.job("").delay(Duration.ofMillis(300))));
    node.awaitEvents("started", 1);
    node.kill();

    HeldAttempt again = hold(HELD).next();

    assertThat(again.job().id()).isEqualTo(job.id());
    assertThat(Instant.now()).isAfterOrEqualTo(job.runAt().plus(lease));
  }

  @OnEveryStore(only = Store.SQLITE)
  void aHandlerThatExitsTheJvmDoesNotHoldUpItsOwnShutdown() throws IOException {
    String id = enqueue(HELD.job("exit"));
    Node node = Node.working(sandbox, LEASE);
    node.awaitEvents("started", 1);

    node.release();

    await().until(node::hasExited);
    assertThat(hold(HELD).next().job().id()).isEqualTo(id);
  }

  @OnEveryStore
  void reclaimTakesBackAnExpiredLeaseWithNoWorkerRunning() throws IOException {
    String id = enqueue(HELD.job(""));
    Node node = Node.working(sandbox, LEASE);
    node.awaitEvents("started", 1);
    node.kill();

    await().until(() -> jobs.reclaim() == 1);

    assertThat(job(id).state()).isEqualTo(JobState.READY);
    assertThat(jobs.reclaim()).isZero();
  }

  @OnEveryStore
  void aJobThatHaltsItsJvmEndsDeadAndItsBatchMatesSucceed() throws IOException {
    String fatal =
        enqueue(
                1001,
                i ->
                    (i == 500 ? FATAL : QUICK)
                        .job("")
                        .maxAttempts(3)
                        .backoff(Backoff.fixed(Duration.ZERO)))
            .get(500);

    int halts = 0;
    while (job(fatal).state() != JobState.DEAD) {
      Node node = Node.working(sandbox, LEASE);
      await()
          .pollInterval(Duration.ofMillis(100))
          .until(() -> node.hasExited() || job(fatal).state() == JobState.DEAD);
      assertThat(node.events("failed")).isEmpty();
      halts += node.events("halting").size();
      assertThat(halts).isLessThanOrEqualTo(4);
    }

    awaitCount(JobState.SUCCEEDED, 1000);
    assertThat(halts).isGreaterThanOrEqualTo(3);
    assertThat(job(fatal).lastError()).contains("lease");
  }
}
