package io.duewheel.contract.dependency;

import static io.duewheel.JobState.BLOCKED;
import static io.duewheel.JobState.CANCELLED;
import static io.duewheel.JobState.DEAD;
import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SCHEDULED;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Action;
import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobRef;
import io.duewheel.JobState;
import io.duewheel.OnConflict;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Instant;
import java.util.List;

class PrerequisiteTest extends FlowTest {
  @OnEveryStore
  void aChainRunsInOrderAcrossQueuesAndWorkers() {
    String last = enqueue(note(0));
    for (int i = 1; i < 10; i++) {
      last =
          enqueue(
              NOTE.inQueue(i % 2 == 0 ? "default" : "other")
                  .job(Integer.toString(i))
                  .priority(i)
                  .after(last));
    }
    Journal journal = new Journal();

    new Crew(
        sandbox,
        jobs,
        3,
        worker -> worker.handle(NOTE, journal).handle(NOTE.inQueue("other"), journal));

    awaitState(last, SUCCEEDED);
    assertThat(journal.started()).isEqualTo(numbers(10));
    assertNoLeaks();
  }

  @OnEveryStore
  void aDependentWaitsForAllItsPrerequisitesAndThenForItsOwnTime() {
    String done = jobIn(SUCCEEDED, note(0));
    String note = enqueue(note(1));
    String memo = enqueue(MEMO.job("2"));
    List<String> dependents =
        List.of(
            enqueue(note(3).after(done, note, memo, note)),
            enqueue(note(4).after(note).delay(HOUR)));
    assertThat(job(dependents.get(0)).after()).containsExactly(done, note, memo);

    drain(NOTE, SUCCEED);
    assertThat(states(dependents)).containsExactly(BLOCKED, SCHEDULED);

    drain(MEMO, SUCCEED);
    assertThat(states(dependents)).containsExactly(READY, SCHEDULED);
    assertThat(job(enqueue(note(5).after(done, memo))).state()).isEqualTo(READY);
    assertNoLeaks();
  }

  @OnEveryStore
  void aDeadPrerequisiteLeavesItsDependentsBlockedUntilItIsRetried() {
    String prerequisite = enqueue(note(0));
    String early = enqueue(note(1).after(prerequisite));
    drain(NOTE, DIE);
    String late = enqueue(note(2).after(prerequisite));
    assertThat(states(List.of(prerequisite, early, late))).containsExactly(DEAD, BLOCKED, BLOCKED);

    jobs.retry(prerequisite);

    assertThat(runAll()).startsWith("0").containsExactlyInAnyOrder("0", "1", "2");
  }

  @OnEveryStore
  void cancellingOrDeletingAPrerequisiteCancelsAllThatDependOnIt() {
    for (Action action : List.of(Action.cancel(), Action.delete())) {
      for (JobState state : List.of(DEAD, SCHEDULED)) {
        String prerequisite = jobIn(state, note(0));
        String bystander = enqueue(MEMO.job("bystander"));
        String child = enqueue(note(1).after(bystander, prerequisite));
        String grandchild = enqueue(note(2).after(child));

        jobs.act(JobRef.id(prerequisite), action);

        assertThat(states(List.of(bystander, child, grandchild)))
            .containsExactly(READY, CANCELLED, CANCELLED);
        assertThat(job(child).reason()).contains(prerequisite);
      }
    }
    assertNoLeaks();
  }

  @OnEveryStore
  void aPrerequisiteThatExpiresOrIsCancelledWhileRunningCancelsItsDependents() {
    String expiring = enqueue(MEMO.job("0").expiresAt(Instant.now().plusMillis(200)));
    String running = enqueue(note(1));
    List<String> dependents =
        List.of(enqueue(note(2).after(expiring)), enqueue(note(3).after(running)));
    HeldAttempt attempt = hold(NOTE).next();

    jobs.cancel(running);
    attempt.fail();

    eventually(() -> assertThat(states(dependents)).containsOnly(CANCELLED));
    assertNoLeaks();
  }

  @OnEveryStore
  void aJobAfterACancelledOneIsCancelledAtOnce() {
    String cancelled = jobIn(CANCELLED, note(0));

    Job dependent = job(enqueue(note(1).after(cancelled)));

    assertThat(dependent.state()).isEqualTo(CANCELLED);
    assertThat(dependent.reason()).contains(cancelled);
    assertNoLeaks();
  }

  @OnEveryStore
  void aCancelledDependentStaysSoWhenItsPrerequisiteSucceeds() {
    String prerequisite = enqueue(note(0));
    jobs.cancel(enqueue(note(1).after(prerequisite)));

    assertThat(runAll()).containsExactly("0");
    assertNoLeaks();
  }

  @OnEveryStore
  void aReplacedJobKeepsItsPrerequisitesAndItsDependents() {
    String first = enqueue(note(0));
    String middle = enqueue(note(1).key("k").after(first));
    enqueue(note(2).priority(9).after(middle));

    enqueue(NOTE.job("new").key("k").priority(9).onConflict(OnConflict.REPLACE));

    assertThat(runAll()).containsExactly("0", "new", "2");
    assertNoLeaks();
  }

  @OnEveryStore
  void aDependentThatArrivesAsItsPrerequisiteEndsIsStillReleased() throws Exception {
    crew(SUCCEED);

    together(
        3,
        producer -> {
          Duewheel own = sandbox.open();
          String last = own.enqueue(note(0)).id();
          for (int i = 1; i < 20; i++) {
            last = own.enqueue(note(i).after(last)).id();
          }
          return last;
        });

    awaitCount(SUCCEEDED, 60);
    assertNoLeaks();
  }
}
