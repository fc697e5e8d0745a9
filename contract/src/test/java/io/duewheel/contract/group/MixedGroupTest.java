package io.duewheel.contract.group;

import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.OnConflict;
import io.duewheel.Scope;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Unordered groups whose jobs differ in type or priority. */
class MixedGroupTest extends FlowTest {
  @BeforeEach
  void makeGroupsUnordered() {
    jobs.controls().setGroupsOrdered(JobType.DEFAULT_QUEUE, false);
  }

  @OnEveryStore
  void aTypeThatNobodyHandlesHoldsUpNoOtherOfItsGroup() {
    enqueue(40, i -> MEMO.job("unhandled").group("g"));
    enqueue(3, i -> note(i).group("g"));

    assertThat(runAll()).isEqualTo(numbers(3));
    assertNoLeaks();
  }

  @OnEveryStore
  void aPausedTypeUsesNoneOfItsGroupsConcurrency() {
    jobs.controls().setLimit(Limit.concurrency(EACH_GROUP, 1));
    jobs.controls().pause(Scope.type(MEMO));
    enqueue(6, i -> (i < 3 ? MEMO : NOTE).job("job").group("g"));

    crew(SUCCEED);

    awaitCount(SUCCEEDED, 3);
    jobs.controls().resume(Scope.type(MEMO));
    awaitCount(SUCCEEDED, 6);
    assertNoLeaks();
  }

  @OnEveryStore
  void aGroupsConcurrencyCountsAllItsTypesAndPrioritiesThroughRetries() {
    jobs.controls().setLimit(Limit.concurrency(EACH_GROUP, 2));
    enqueue(
        40, i -> (i % 2 == 0 ? NOTE : MEMO).job("job").priority(i % 3).group("g").backoff(AT_ONCE));
    HeldJobs held = sandbox.heldJobs();
    Journal journal = new Journal(held);
    Crew crew = crew(journal);

    exactly(2, held, crew).get(0).fail();
    exactly(1, held, crew);
    held.releaseAll();

    awaitCount(SUCCEEDED, 40);
    assertThat(journal.mostAtOnce()).isEqualTo(2);
    assertThat(journal.started()).hasSize(41);
    assertNoLeaks();
  }

  @OnEveryStore
  void aHigherPriorityPassesTheRestOfItsGroup() {
    enqueue(40, i -> note(i).group("g"));
    enqueue(NOTE.job("urgent").priority(9).group("g"));

    assertThat(runAll()).startsWith("urgent");
  }

  @OnEveryStore
  void aReplacementMayChangeThePriorityOfAJobInLine() {
    jobs.controls().setLimit(Limit.concurrency(EACH_GROUP, 1));
    enqueue(4, i -> note(i).group("g").key("k" + i));

    for (int i : List.of(0, 2)) {
      enqueue(NOTE.job("urgent").key("k" + i).priority(9).onConflict(OnConflict.REPLACE));
    }

    assertThat(runAll())
        .startsWith("urgent")
        .containsExactlyInAnyOrder("urgent", "urgent", "1", "3");
    assertNoLeaks();
  }
}
