package io.duewheel.contract.limit;

import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Controls;
import io.duewheel.Limit;
import io.duewheel.Scope;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.text.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

class RateLimitTest extends FlowTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @OnEveryStore
  void tenASecondFedThirtyASecondRunInOrderAndSpendNoAttempts() {
    jobs.controls().setLimit(Limit.rate(QUEUE, 10, SECOND));
    Journal journal = new Journal();
    Instant since = Instant.now();
    List<String> ids = enqueue(30, i -> note(i).delay(SECOND.multipliedBy(i).dividedBy(30)));

    jobs.worker().concurrency(1).handle(NOTE, journal).start();

    assertPaced(ids, since, Duration.ofMillis(100));
    assertThat(journal.started()).isEqualTo(numbers(30));
  }

  @OnEveryStore
  void aQueuesRateIsSharedByItsWorkersAndTypes() {
    jobs.controls().setLimit(Limit.rate(QUEUE, 20, SECOND));
    crew(SUCCEED).catchUp();
    Instant since = Instant.now();

    List<String> ids = enqueue(30, i -> (i % 2 == 0 ? NOTE : MEMO).job("job"));

    assertPaced(ids, since, Duration.ofMillis(50));
  }

  @OnEveryStore
  void aTypeThatHasSpentItsRateHoldsNoThreadAndNoOtherType() {
    jobs.controls().setLimit(Limit.rate(Scope.type(NOTE), 1, HOUR));
    List<String> notes = enqueue(3, i -> note(i).priority(9));
    enqueue(10, i -> MEMO.job("free"));

    jobs.worker().concurrency(1).handle(NOTE, SUCCEED).handle(MEMO, SUCCEED).start();

    awaitCount(SUCCEEDED, 11);
    assertThat(states(notes)).containsExactly(SUCCEEDED, READY, READY);
  }

  @OnEveryStore
  void aRateMayBeRaisedLoweredAndRemovedWhileWorkersRun() {
    jobs.controls().setLimit(Limit.rate(QUEUE, 1, HOUR));
    enqueue(5, i -> note(i));
    Crew crew = crew(SUCCEED);
    awaitCount(SUCCEEDED, 1);

    jobs.controls().setLimit(Limit.rate(QUEUE, 100, SECOND));
    awaitCount(SUCCEEDED, 5);

    jobs.controls().setLimit(Limit.rate(QUEUE, 1, HOUR));
    List<String> late = enqueue(2, i -> note(i));
    crew.catchUp();
    assertThat(states(late)).containsOnly(READY);

    jobs.controls().removeLimit(QUEUE);
    awaitCount(SUCCEEDED, 7);
  }

  @OnEveryStore
  void aRestartOfTheWorkersGivesNoFreshAllowance() {
    jobs.controls().setLimit(Limit.rate(QUEUE, 1, HOUR));
    jobIn(SUCCEEDED, note(0));
    String second = enqueue(note(1));

    crew(SUCCEED).catchUp();

    assertThat(job(second).state()).isEqualTo(READY);
  }

  @OnEveryStore
  void limitsAreStoredOneToAScope() {
    Limit both = new Limit(Scope.type(NOTE), Rate.parse("5/30s"), 4);
    Limit perGroup = Limit.rate(EACH_GROUP, 1, SECOND);
    jobs.controls().setLimit(Limit.concurrency(Scope.type(NOTE), 9));
    jobs.controls().setLimit(both);
    jobs.controls().setLimit(perGroup);
    Controls elsewhere = sandbox.open().controls();

    assertThat(elsewhere.limits()).containsExactlyInAnyOrder(both, perGroup);
    assertThat(elsewhere.removeLimit(QUEUE)).isFalse();
    assertThat(elsewhere.removeLimit(EACH_GROUP)).isTrue();
    assertThat(jobs.controls().limits()).containsExactly(both);
  }
}
