package io.duewheel.contract.limit;

import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Job;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.Scope;
import io.duewheel.Snooze;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

class ConcurrencyLimitTest extends FlowTest {
  private HeldJobs held;

  @BeforeEach
  void createHandler() {
    held = sandbox.heldJobs();
  }

  @OnEveryStore
  void aQueuesLimitHoldsAcrossWorkersAndTypesAndSpendsNoAttempts() {
    limit(QUEUE, 3);
    enqueue(60, i -> (i % 2 == 0 ? NOTE : MEMO).job("job"));
    Journal journal = new Journal(held);

    exactly(3, held, crew(journal));
    assertThat(count(READY)).isEqualTo(57);
    held.releaseAll();

    awaitCount(SUCCEEDED, 60);
    assertThat(journal.mostAtOnce()).isEqualTo(3);
    assertThat(jobs.stream(inState(SUCCEEDED)).map(Job::attempt)).containsOnly(1);
  }

  @OnEveryStore
  void aTypesLimitAndItsQueuesBothHold() {
    limit(Scope.type(NOTE), 1);
    limit(QUEUE, 3);
    enqueue(5, i -> note(i));
    Crew crew = crew(held);
    exactly(1, held, crew);

    enqueue(5, i -> MEMO.job("memo"));

    assertThat(exactly(2, held, crew))
        .extracting(attempt -> attempt.job().type())
        .containsOnly("memo");
  }

  @OnEveryStore
  void jobsThatWaitForALimitTakeNoThreadFromOthers() {
    limit(Scope.type(NOTE), 1);
    enqueue(20, i -> note(i).priority(9));
    JobType<String> elsewhere = NOTE.inQueue("other");
    jobs.worker()
        .concurrency(2)
        .handle(NOTE, held)
        .handle(MEMO, SUCCEED)
        .handle(elsewhere, SUCCEED)
        .start();

    enqueue(10, i -> (i % 2 == 0 ? MEMO : elsewhere).job("free"));

    awaitCount(SUCCEEDED, 10);
    assertThat(held.started()).containsExactly("0");
  }

  @OnEveryStore
  void aLimitMayBeRaisedLoweredAndRemovedWhileJobsRun() {
    limit(QUEUE, 1);
    enqueue(10, i -> note(i));
    Crew crew = crew(held);
    List<HeldAttempt> running = new ArrayList<>(exactly(1, held, crew));

    limit(QUEUE, 3);
    running.addAll(exactly(2, held, crew));

    limit(QUEUE, 2);
    crew.catchUp();
    running.get(0).succeed();
    awaitCount(SUCCEEDED, 1);
    exactly(0, held, crew);
    running.get(1).succeed();
    exactly(1, held, crew);

    assertThat(jobs.controls().removeLimit(QUEUE)).isTrue();
    exactly(6, held, crew);
  }

  @OnEveryStore
  void aNewLimitCountsTheJobsThatAreRunningAlready() {
    enqueue(2, i -> note(i));
    Crew crew = crew(held);
    exactly(2, held, crew);

    limit(QUEUE, 3);
    crew.catchUp();
    enqueue(5, i -> note(i));

    exactly(1, held, crew);
  }

  @OnEveryStore
  void aPermitLastsAsLongAsItsJob() {
    limit(QUEUE, 1);
    enqueue(2, i -> note(i));
    Crew crew =
        new Crew(sandbox, jobs, 2, worker -> worker.lease(LEASE).handle(NOTE.lease(HOUR), held));
    exactly(1, held, crew);

    holdsFor(LEASE.multipliedBy(4), () -> assertThat(held.started()).hasSize(1));
  }

  @OnEveryStore
  void aCrashedWorkersPermitsComeBack() {
    limit(QUEUE, 1);
    enqueue(3, i -> note(i));
    crashWhileRunning();

    survivor(SUCCEED);

    awaitCount(SUCCEEDED, 3);
    assertThat(jobs.stream(inState(SUCCEEDED)).map(Job::attempt)).containsOnly(1);
  }

  @OnEveryStore
  void aWorkerWithNoPermitGetsItsTurnBesideOneThatNeverRunsDry() {
    limit(QUEUE, 1);
    enqueue(3, i -> note(i));
    Journal endless =
        new Journal(
            job -> {
              Thread.sleep(20);
              throw new Snooze(Duration.ZERO);
            });
    work(NOTE, endless);
    await().until(() -> !endless.started().isEmpty());

    String starved = enqueue(MEMO.job("starved"));
    sandbox.open().worker().handle(MEMO, SUCCEED).start();

    assertThat(awaitState(starved, SUCCEEDED).attempt()).isOne();
  }

  private void limit(Scope scope, int concurrency) {
    jobs.controls().setLimit(Limit.concurrency(scope, concurrency));
  }
}
