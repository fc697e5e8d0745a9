package io.duewheel.contract.insight;

import static io.duewheel.JobState.CANCELLED;
import static io.duewheel.JobState.DEAD;
import static io.duewheel.JobState.RUNNING;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Due;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.OnConflict;
import io.duewheel.Scope;
import io.duewheel.Why;
import io.duewheel.Why.Reason;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Tap;
import io.duewheel.text.Rate;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;

class WhyTest extends FlowTest {
  @OnEveryStore
  void aJobThatHasEndedOrRunsOrDoesNotExist() {
    assertWhy(jobIn(SUCCEEDED, note(0)), Reason.FINISHED, null, "succeeded at");
    assertWhy(jobIn(CANCELLED, note(1)), Reason.FINISHED, null, "cancelled on request");
    assertWhy(jobIn(DEAD, note(2)), Reason.DEAD, null, "retry it");
    assertWhy(jobIn(RUNNING, note(3)), Reason.RUNNING, null, "lease");
    assertThat(jobs.why(jobs.newIds().first())).isEmpty();
    assertThat(jobs.why("nonsense")).isEmpty();
  }

  @OnEveryStore
  void aJobThatIsNotDue() {
    String failed = enqueue(note(0).backoff(Backoff.fixed(HOUR)));
    hold(NOTE).next().fail();

    assertWhy(failed, Reason.NOT_DUE, null, "Attempt 1 failed");
    assertWhy(
        enqueue(note(1).runAt(Instant.parse("2999-01-02T03:04:05Z"))),
        Reason.NOT_DUE,
        null,
        "until 2999-01-02T03:04:05Z");
  }

  @OnEveryStore
  void aJobWithNoWorkerOrWithBusyOnes() {
    enqueue(note(0));
    HeldJobs held = sandbox.heldJobs();
    jobs.worker().concurrency(1).handle(NOTE, held).start();
    held.next();

    assertWhy(enqueue(note(1)), Reason.WORKERS_BUSY, null, "busy");
    assertWhy(enqueue(MEMO.job("2")), Reason.NO_WORKER, null, "type memo in queue default");
    assertWhy(enqueue(NOTE.inQueue("other").job("3")), Reason.NO_WORKER, null, "queue other");
  }

  @OnEveryStore
  void aJobThatAnIdleWorkerIsAboutToClaim() {
    CountDownLatch asked = new CountDownLatch(1);
    Tap slowToClaim =
        (method, arguments, call) -> {
          if (method.equals("claim")) {
            asked.await();
          }
          return call.call();
        };
    slowToClaim.open(sandbox).worker().handle(NOTE, SUCCEED).start();
    sandbox.closeLater(asked::countDown);

    assertWhy(enqueue(note(0)), Reason.ABOUT_TO_RUN, null, "Nothing holds it back");
  }

  @OnEveryStore
  void aJobBehindItsGroupAPrerequisiteOrTheJobItReplaces() {
    String dead = jobIn(DEAD, note(0).group("g"));
    List<String> behind = enqueue(2, i -> note(i).group("g"));
    String running = jobIn(RUNNING, note(2).key("k"));

    assertWhy(behind.get(1), Reason.BEHIND_GROUP, dead, "retry or cancel that job");
    assertWhy(
        enqueue(note(3).after(running, dead)),
        Reason.AWAITS_PREREQUISITE,
        dead,
        "(dead) and 1 more");
    assertWhy(
        enqueue(note(4).key("k").onConflict(OnConflict.REPLACE)),
        Reason.AWAITS_REPLACED_JOB,
        running,
        running);
  }

  @OnEveryStore
  void aJobUnderARate() {
    jobs.controls().setLimit(Limit.rate(Scope.type(NOTE), 1, HOUR));
    List<String> ids = enqueue(2, i -> note(i));
    work(NOTE, SUCCEED);

    assertWhy(
        ids.get(1),
        Reason.LIMITED,
        null,
        "type note in queue default has reached its limit of 1/h");
  }

  @OnEveryStore
  void aJobInLineInAnUnorderedGroup() {
    jobs.controls().setGroupsOrdered(JobType.DEFAULT_QUEUE, false);
    String last = enqueue(40, i -> note(i).group("g")).get(39);
    assertWhy(last, Reason.BEHIND_GROUP, null, "takes turns");

    jobs.controls().setLimit(Limit.concurrency(EACH_GROUP, 2));
    assertWhy(last, Reason.LIMITED, null, "2 at once");
  }

  @OnEveryStore
  void aJobWithEveryFeatureRunsOnlyWhenTheLastObstacleIsGone() {
    jobs.controls().setLimit(new Limit(QUEUE, Rate.parse("100/s"), 1));
    jobs.controls().pause(Scope.type(NOTE));
    String prerequisite = enqueue(MEMO.job("prerequisite").delay(HOUR));
    String ahead = enqueue(MEMO.job("ahead").group("g").delay(HOUR));
    String id =
        enqueue(
            note(0)
                .key("k")
                .group("g")
                .after(prerequisite)
                .delay(HOUR)
                .expiresAt(Instant.now().plus(HOUR)));
    HeldJobs held = sandbox.heldJobs();
    crew(held);

    assertWhy(id, Reason.AWAITS_PREREQUISITE, prerequisite, "(scheduled)");
    jobs.reschedule(prerequisite, Due.NOW);
    held.next().succeed();
    assertWhy(id, Reason.BEHIND_GROUP, ahead, "group g");
    jobs.cancel(ahead);
    assertWhy(id, Reason.NOT_DUE, null, "reschedule it");
    jobs.reschedule(NOTE, "k", Due.NOW);
    assertWhy(id, Reason.PAUSED, null, "type note in queue default is paused");
    enqueue(MEMO.job("rival"));
    HeldAttempt rival = held.next();
    jobs.controls().resume(Scope.type(NOTE));
    assertWhy(id, Reason.LIMITED, null, "queue default has reached its limit of 1 at once");
    rival.succeed();
    held.next().succeed();

    assertThat(awaitState(id, SUCCEEDED).attempt()).isOne();
    assertThat(held.started()).containsExactly("prerequisite", "rival", "0");
    assertNoLeaks();
  }

  private void assertWhy(String id, Reason reason, String blocker, String words) {
    eventually(
        () -> {
          Why why = why(id);
          assertThat(why).extracting(Why::reason, Why::blocker).containsExactly(reason, blocker);
          assertThat(why.sentence()).contains(words).endsWith(".");
        });
  }
}
