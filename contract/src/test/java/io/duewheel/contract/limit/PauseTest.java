package io.duewheel.contract.limit;

import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SCHEDULED;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Controls;
import io.duewheel.Handler;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.QueueStats;
import io.duewheel.Scope;
import io.duewheel.Snooze;
import io.duewheel.Why.Reason;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

class PauseTest extends FlowTest {
  @OnEveryStore
  void aPausedQueueLetsRunningJobsFinishAndStartsNoOthersUntilItIsResumed() {
    HeldJobs held = sandbox.heldJobs();
    String running = enqueue(note(0));
    Crew crew = crew(held);
    exactly(1, held, crew);

    jobs.controls().pause(QUEUE);
    List<String> waiting = List.of(enqueue(note(1)), enqueue(MEMO.job("2")));
    held.releaseAll();
    awaitState(running, SUCCEEDED);
    crew.catchUp();

    assertThat(states(waiting)).containsOnly(READY);
    assertThat(jobs.controls().paused()).containsExactly(QUEUE);
    assertThat(jobs.stats())
        .filteredOn(QueueStats::paused)
        .extracting(QueueStats::name)
        .containsExactly(JobType.DEFAULT_QUEUE);

    assertThat(jobs.controls().resume(QUEUE)).isTrue();
    awaitCount(SUCCEEDED, 3);
    assertThat(jobs.controls().resume(QUEUE)).isFalse();
  }

  @OnEveryStore
  void aTypeIsPausedInOneQueueOrInAll() {
    Scope memosEverywhere = new Scope(null, MEMO.name(), false);
    jobs.controls().pause(Scope.type(NOTE));
    jobs.controls().pause(memosEverywhere);
    List<String> ids =
        Stream.of(NOTE, NOTE.inQueue("other"), MEMO, MEMO.inQueue("other"))
            .map(type -> enqueue(type.job("job")))
            .toList();

    drainEveryType();
    assertThat(states(ids)).containsExactly(READY, SUCCEEDED, READY, READY);

    jobs.controls().resume(memosEverywhere);
    drainEveryType();
    assertThat(states(ids)).containsExactly(READY, SUCCEEDED, SUCCEEDED, SUCCEEDED);
  }

  @OnEveryStore
  void resumingAQueueLeavesItsLimitAndThePausesOfItsTypes() {
    Limit limit = Limit.concurrency(QUEUE, 2);
    jobs.controls().setLimit(limit);
    jobs.controls().pause(QUEUE);
    jobs.controls().pause(Scope.type(NOTE));

    jobs.controls().resume(QUEUE);

    assertThat(jobs.controls().paused()).containsExactly(Scope.type(NOTE));
    assertThat(jobs.controls().limits()).containsExactly(limit);
  }

  @OnEveryStore
  void rulesChangedAtTheSameMomentAllHold() throws Exception {
    List<Scope> scopes = numbers(4).stream().map(Scope::queue).toList();
    List<Controls> controls = scopes.stream().map(scope -> sandbox.open().controls()).toList();

    together(
        scopes.size(),
        i -> {
          controls.get(i).pause(scopes.get(i));
          return i;
        });

    assertThat(jobs.controls().paused()).containsExactlyInAnyOrderElementsOf(scopes);
  }

  @OnEveryStore
  void aHandlerCanHoldItsWholeTypeInEveryWorkerUntilSomeoneResumesIt() {
    Crew crew = crew(holdingTheTypeFor(HOUR));
    String told = enqueue(NOTE.job("back off"));
    assertThat(awaitState(told, SCHEDULED).attempt()).isZero();

    String sameType = enqueue(note(1));
    awaitState(enqueue(MEMO.job("other type")), SUCCEEDED);
    crew.catchUp();
    assertThat(why(sameType).reason()).isEqualTo(Reason.PAUSED);

    assertThat(jobs.controls().resume(Scope.type(NOTE))).isTrue();
    assertThat(awaitState(sameType, SUCCEEDED).attempt()).isOne();
  }

  @OnEveryStore
  void aHoldOnATypeEndsByItself() {
    List<String> ids = enqueue(5, i -> i == 0 ? NOTE.job("back off") : note(i));
    Instant since = Instant.now();

    jobs.worker().concurrency(1).handle(NOTE, holdingTheTypeFor(Duration.ofMillis(1500))).start();

    for (String id : ids) {
      assertThat(awaitState(id, SUCCEEDED).attempts())
          .singleElement()
          .satisfies(attempt -> assertThat(attempt.startedAt()).isAfter(since.plusMillis(1500)));
    }
  }

  private static Handler<String> holdingTheTypeFor(Duration delay) {
    AtomicBoolean told = new AtomicBoolean();
    return job -> {
      if (job.payload().equals("back off") && !told.getAndSet(true)) {
        throw Snooze.wholeType(delay);
      }
    };
  }

  private void drainEveryType() {
    jobs.worker().handleAnyType(job -> {}).start().drain(Duration.ZERO);
  }
}
