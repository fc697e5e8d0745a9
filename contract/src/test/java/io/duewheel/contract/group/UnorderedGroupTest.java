package io.duewheel.contract.group;

import static io.duewheel.JobState.BLOCKED;
import static io.duewheel.JobState.DEAD;
import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SCHEDULED;
import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duewheel.Backoff;
import io.duewheel.Job;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.PermanentFailure;
import io.duewheel.Snooze;
import io.duewheel.Why.Reason;
import io.duewheel.WorkerBuilder;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

class UnorderedGroupTest extends FlowTest {
  private HeldJobs held;

  @BeforeEach
  void makeGroupsUnordered() {
    setOrdered(false);
    held = sandbox.heldJobs();
  }

  @OnEveryStore
  void jobsRunSideBySideAndNeitherADelayedNorADeadOneBlocksThem() {
    jobIn(DEAD, note(0).group("g"));
    enqueue(note(1).group("g").delay(HOUR));
    enqueue(5, i -> note(i).group("g"));

    exactly(5, held, crew(held));

    assertThat(jobs.groupBlockers()).isEmpty();
  }

  @OnEveryStore
  void aHugeGroupStarvesNoOther() {
    enqueue(200, i -> note(i).group("huge"));
    enqueue(NOTE.job("small").group("small"));

    List<String> order = runAll();

    assertThat(order).hasSize(201).doesNotHaveDuplicates();
    assertThat(order.indexOf("small")).isLessThanOrEqualTo(WorkerBuilder.DEFAULT_CONCURRENCY);
    assertNoLeaks();
  }

  @OnEveryStore
  void aConcurrencyHoldsForEachGroupAcrossWorkers() {
    limitTo(2);
    enqueue(12, i -> note(i).group("g" + i % 2));
    Journal journal = new Journal(held);

    assertThat(exactly(4, held, crew(journal)))
        .extracting(attempt -> attempt.job().group())
        .containsExactlyInAnyOrder("g0", "g0", "g1", "g1");

    finish(12);
    assertThat(journal.mostAtOnce()).isEqualTo(2);
  }

  @OnEveryStore
  void aConcurrencyAlsoHoldsForJobsThatWereThereBeforeItOrFallDueLater() {
    enqueue(20, i -> note(i).group("g").delay(Duration.ofMillis(i % 2 * 100L)));
    limitTo(2);
    Journal journal = new Journal(held);

    exactly(2, held, crew(journal));

    awaitCount(BLOCKED, 18);
    finish(20);
    assertThat(journal.mostAtOnce()).isEqualTo(2);
  }

  @OnEveryStore
  void aConcurrencyMayBeRaisedLoweredAndRemovedWhileJobsRun() {
    limitTo(1);
    enqueue(10, i -> note(i).group("g"));
    Crew crew = crew(held);
    List<HeldAttempt> running = new ArrayList<>(exactly(1, held, crew));

    limitTo(3);
    running.addAll(exactly(2, held, crew));

    limitTo(2);
    running.get(0).succeed();
    awaitCount(SUCCEEDED, 1);
    exactly(0, held, crew);
    running.get(1).succeed();
    exactly(1, held, crew);

    jobs.controls().removeLimit(EACH_GROUP);
    exactly(6, held, crew);
    finish(10);
  }

  @OnEveryStore
  void aJobGivesUpItsPlaceWhenItBacksOffSnoozesDiesOrIsCancelled() {
    limitTo(1);
    List<String> ids = enqueue(7, i -> note(i).group("g").backoff(Backoff.fixed(HOUR)));
    jobs.cancel(ids.get(0));
    jobs.delete(ids.get(2));
    work(NOTE, held);

    held.next().fail();
    held.next().endWith(new Snooze(HOUR));
    held.next().endWith(new PermanentFailure("hopeless"));
    held.releaseAll();

    awaitCount(SUCCEEDED, 2);
    assertThat(held.started()).containsExactly("1", "3", "4", "5", "6");
    assertNoLeaks();
  }

  @OnEveryStore
  void aCrashLosesNoPlace() {
    limitTo(1);
    enqueue(3, i -> note(i).group("g"));
    crashWhileRunning();
    Journal journal = new Journal();

    survivor(journal);

    finish(3);
    assertThat(journal.started()).isEqualTo(numbers(3));
  }

  @OnEveryStore
  void aRateHoldsForEachGroupAcrossWorkers() {
    List<String> before = enqueue(6, i -> note(i).group("before"));
    jobs.controls().setLimit(Limit.rate(EACH_GROUP, 10, Duration.ofSeconds(1)));
    List<String> after = enqueue(6, i -> note(i).group("after"));
    Instant since = Instant.now();

    crew(SUCCEED);

    assertPaced(before, since, Duration.ofMillis(100));
    assertPaced(after, since, Duration.ofMillis(100));
    assertNoLeaks();
  }

  @OnEveryStore
  void aGroupThatHasSpentItsRateHoldsUpNoOther() {
    jobs.controls().setLimit(Limit.rate(EACH_GROUP, 1, HOUR));
    enqueue(6, i -> note(i).group("g" + i % 2));

    crew(SUCCEED);

    awaitCount(SUCCEEDED, 2);
    awaitCount(SCHEDULED, 4);
    assertThat(jobs.stream(inState(SUCCEEDED)).map(Job::group))
        .containsExactlyInAnyOrder("g0", "g1");
    assertThat(ids(inState(SCHEDULED))).map(id -> why(id).reason()).containsOnly(Reason.LIMITED);
  }

  @OnEveryStore
  void anOrderedGroupStaysOrderedUntilItEmpties() {
    setOrdered(true);
    enqueue(note(0).group("g"));
    setOrdered(false);

    assertThat(job(enqueue(note(1).group("g"))).state()).isEqualTo(BLOCKED);
    assertThat(runAll()).isEqualTo(numbers(2));
    assertThat(states(enqueue(2, i -> note(i).group("g")))).containsOnly(READY);
  }

  @OnEveryStore
  void groupsBecomeOrderedAgainOnlyWithNoJobsUnderWay() {
    enqueue(note(0).group("g"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> setOrdered(true))
        .withMessageContaining("under way");
    assertThat(jobs.controls().unorderedQueues()).containsExactly(JobType.DEFAULT_QUEUE);

    drain(NOTE, SUCCEED);
    setOrdered(true);

    assertThat(jobs.controls().unorderedQueues()).isEmpty();
    assertThat(states(enqueue(2, i -> note(i).group("g")))).containsExactly(READY, BLOCKED);
  }

  @OnEveryStore
  void aConcurrencyAboveOneIsRefusedForOrderedGroups() {
    limitTo(2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> setOrdered(true))
        .withMessageContaining("needs unordered groups");

    limitTo(1);
    setOrdered(true);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> limitTo(2))
        .withMessageContaining("needs unordered groups");
  }

  private void setOrdered(boolean ordered) {
    jobs.controls().setGroupsOrdered(JobType.DEFAULT_QUEUE, ordered);
  }

  private void limitTo(int concurrency) {
    jobs.controls().setLimit(Limit.concurrency(EACH_GROUP, concurrency));
  }

  private void finish(int count) {
    held.releaseAll();
    awaitCount(SUCCEEDED, count);
    assertThat(jobs.stream(inState(SUCCEEDED)).map(Job::attempt)).containsOnly(1);
    assertNoLeaks();
  }
}
