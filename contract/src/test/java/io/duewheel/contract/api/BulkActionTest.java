package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.duewheel.Action;
import io.duewheel.Due;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.Tally;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Tap;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

class BulkActionTest extends QueueTest {
  @OnEveryStore
  void anActionReachesEveryMatchAndNothingElse() {
    enqueue(2500, i -> NOTE.job("").delay(i % 2 == 0 ? HOUR : Duration.ZERO));
    String bystander = enqueue(MEMO.job(""));
    List<Long> progress = new ArrayList<>();

    Tally tally =
        jobs.actOnAll(
            JobQuery.all().type("note"),
            Action.cancel(),
            Double.POSITIVE_INFINITY,
            sofar -> progress.add(sofar.total()));

    assertThat(tally.outcomes()).containsOnly(entry(Outcome.CANCELLED, 2500L));
    assertThat(progress).isSorted().endsWith(2500L);
    assertThat(count(JobState.CANCELLED)).isEqualTo(2500);
    assertThat(ids(inState(JobState.READY))).containsExactly(bystander);
  }

  @OnEveryStore
  void aJobThatMovesAheadOfTheScanIsNotActedOnTwice() {
    enqueue(1200, i -> NOTE.job(""));

    Tally tally = actOnAll(JobQuery.all(), Action.reschedule(Due.after(HOUR)));

    assertThat(tally.outcomes()).containsOnly(entry(Outcome.RESCHEDULED, 1200L));
    assertThat(count(JobState.SCHEDULED)).isEqualTo(1200);
  }

  @OnEveryStore
  void jobsEnqueuedDuringTheCallAreLeftAlone() {
    enqueue(1200, i -> NOTE.job(""));
    List<String> latecomers = new ArrayList<>();

    jobs.actOnAll(
        JobQuery.all(),
        Action.delete(),
        Double.POSITIVE_INFINITY,
        sofar -> latecomers.add(enqueue(NOTE.job(""))));

    assertThat(ids(JobQuery.all())).isNotEmpty().isEqualTo(latecomers);
  }

  @OnEveryStore
  void jobsThatDieAgainAreRetriedOnce() {
    enqueue(1200, i -> NOTE.job(""));
    work(NOTE, DIE);
    awaitCount(JobState.DEAD, 1200);

    assertThat(actOnAll(inState(JobState.DEAD), Action.retry()).count(Outcome.RETRIED))
        .isEqualTo(1200);

    awaitCount(JobState.DEAD, 1200);
    assertThat(jobs.stream(inState(JobState.DEAD))).allMatch(job -> job.attempts().size() == 2);
  }

  @OnEveryStore
  void aRetryThatIsRefusedIsCountedAndStopsNoOther() {
    enqueue(3, i -> NOTE.job("").key("k" + i));
    drain(NOTE, DIE);
    enqueue(NOTE.job("").key("k1"));

    Tally tally = actOnAll(inState(JobState.DEAD), Action.retry());

    assertThat(tally).isEqualTo(new Tally(Map.of(Outcome.RETRIED, 2L), 1));
    assertThat(jobs.stream(inState(JobState.DEAD)).map(Job::key)).containsExactly("k1");
  }

  @OnEveryStore
  void aJobThatLeavesTheChosenStateMeanwhileIsLeftAlone() {
    String id = jobIn(JobState.DEAD, NOTE.job(""));
    Tap retryFirst =
        (method, arguments, call) -> {
          if (method.equals("commit")) {
            jobs.retry(id);
          }
          return call.call();
        };

    Tally tally =
        retryFirst
            .open(sandbox)
            .actOnAll(
                inState(JobState.DEAD), Action.delete(), Double.POSITIVE_INFINITY, sofar -> {});

    assertThat(tally.total()).isZero();
    assertThat(job(id).state()).isEqualTo(JobState.READY);
  }

  @OnEveryStore
  void aCancelReachesAJobThatIsClaimedWhileItIsUnderWay() {
    enqueue(2, i -> NOTE.job(""));
    List<HeldAttempt> claimed = new ArrayList<>();

    Tally tally =
        jobs.actOnAll(
            JobQuery.all(),
            Action.cancel(),
            10,
            sofar -> {
              if (claimed.isEmpty()) {
                claimed.add(hold(NOTE).next());
              }
            });

    assertThat(tally.outcomes()).isEqualTo(Map.of(Outcome.CANCELLED, 1L, Outcome.RUNNING, 1L));
    claimed.get(0).awaitInterrupt();
  }

  @OnEveryStore
  void aRateSpreadsTheActionsOverTime() {
    enqueue(30, i -> NOTE.job(""));
    Instant start = Instant.now();

    jobs.actOnAll(JobQuery.all(), Action.cancel(), 10, sofar -> {});

    assertThat(count(JobState.CANCELLED)).isEqualTo(30);
    assertThat(Duration.between(start, Instant.now()))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
  }

  private Tally actOnAll(JobQuery query, Action action) {
    return jobs.actOnAll(query, action, Double.POSITIVE_INFINITY, sofar -> {});
  }
}
