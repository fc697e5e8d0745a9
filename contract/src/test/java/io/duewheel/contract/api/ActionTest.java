package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Action;
import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.Due;
import io.duewheel.Job;
import io.duewheel.JobRef;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Outcome;
import io.duewheel.Worker;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

class ActionTest extends QueueTest {
  private static final Due LATER = Due.at(Instant.parse("2200-01-01T00:00:00Z"));

  @OnEveryStore
  void cancelAnswersForEveryState() {
    assertEffect(Action.cancel(), JobState.READY, Outcome.CANCELLED, JobState.CANCELLED);
    assertEffect(Action.cancel(), JobState.SCHEDULED, Outcome.CANCELLED, JobState.CANCELLED);
    assertEffect(Action.cancel(), JobState.DEAD, Outcome.CANCELLED, JobState.CANCELLED);
    assertEffect(Action.cancel(), JobState.RUNNING, Outcome.RUNNING, JobState.RUNNING);
    assertEffect(Action.cancel(), JobState.SUCCEEDED, Outcome.FINISHED, JobState.SUCCEEDED);
    assertEffect(Action.cancel(), JobState.CANCELLED, Outcome.FINISHED, JobState.CANCELLED);
  }

  @OnEveryStore
  void rescheduleAnswersForEveryState() {
    Action postpone = Action.reschedule(LATER);
    assertEffect(postpone, JobState.READY, Outcome.RESCHEDULED, JobState.SCHEDULED);
    assertEffect(
        Action.reschedule(Due.NOW), JobState.SCHEDULED, Outcome.RESCHEDULED, JobState.READY);
    assertEffect(postpone, JobState.DEAD, Outcome.FINISHED, JobState.DEAD);
    assertEffect(postpone, JobState.RUNNING, Outcome.RUNNING, JobState.RUNNING);
    assertEffect(postpone, JobState.SUCCEEDED, Outcome.FINISHED, JobState.SUCCEEDED);
    assertEffect(postpone, JobState.CANCELLED, Outcome.FINISHED, JobState.CANCELLED);
  }

  @OnEveryStore
  void retryAnswersForEveryState() {
    assertEffect(Action.retry(), JobState.READY, Outcome.WAITING, JobState.READY);
    assertEffect(Action.retry(), JobState.SCHEDULED, Outcome.WAITING, JobState.SCHEDULED);
    assertEffect(Action.retry(), JobState.DEAD, Outcome.RETRIED, JobState.READY);
    assertEffect(Action.retry(), JobState.RUNNING, Outcome.RUNNING, JobState.RUNNING);
    assertEffect(Action.retry(), JobState.SUCCEEDED, Outcome.FINISHED, JobState.SUCCEEDED);
    assertEffect(Action.retry(), JobState.CANCELLED, Outcome.FINISHED, JobState.CANCELLED);
  }

  @OnEveryStore
  void deleteAnswersForEveryState() {
    for (JobState state : EnumSet.complementOf(EnumSet.of(JobState.RUNNING, JobState.BLOCKED))) {
      assertEffect(Action.delete(), state, Outcome.DELETED, null);
    }
    assertEffect(Action.delete(), JobState.RUNNING, Outcome.RUNNING, JobState.RUNNING);
  }

  @OnEveryStore
  void aJobThatDoesNotExistIsAbsent() {
    for (JobRef nothing :
        List.of(JobRef.id(jobs.newIds().first()), JobRef.id("not an id"), JobRef.key(NOTE, "k"))) {
      assertThat(jobs.find(nothing)).isEmpty();
      for (Action action :
          List.of(Action.cancel(), Action.reschedule(LATER), Action.retry(), Action.delete())) {
        assertThat(jobs.act(nothing, action))
            .as("%s of %s", action, nothing)
            .isEqualTo(Outcome.ABSENT);
      }
    }
  }

  @OnEveryStore
  void aRescheduledJobRunsAtItsNewTime() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job("").key("k").delay(HOUR));
    jobs.reschedule(id, LATER);
    assertThat(job(id).runAt()).isEqualTo(LATER.notBefore());
    Instant soon = Instant.now().plusMillis(300).truncatedTo(ChronoUnit.MICROS);

    jobs.reschedule(NOTE, "k", Due.at(soon));

    assertThat(held.next().job().dueAt()).isAfterOrEqualTo(soon).isBeforeOrEqualTo(Instant.now());
  }

  @OnEveryStore
  void aRetriedDeadJobHasFreshAttemptsAndKeepsItsErrors() {
    String id = jobIn(JobState.DEAD, NOTE.job("").maxAttempts(1));

    jobs.retry(id);
    drain(NOTE, SUCCEED);

    assertThat(job(id).attempt()).isEqualTo(1);
    assertThat(job(id).attempts()).extracting(Attempt::error).containsExactly("hopeless", null);
  }

  @OnEveryStore
  void retryEndsTheWaitOfAJobThatIsBackingOff() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job("").backoff(Backoff.fixed(HOUR)));
    held.next().fail();
    awaitState(id, JobState.SCHEDULED);

    assertThat(jobs.retry(id)).isEqualTo(Outcome.RETRIED);
    assertThat(held.next().job().attempt()).isEqualTo(2);
  }

  @OnEveryStore
  void cancellingARunningJobInterruptsItAndStopsItsRetries() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job("").backoff(Backoff.fixed(Duration.ZERO)));
    HeldAttempt attempt = held.next();

    assertThat(sandbox.open().cancel(id)).isEqualTo(Outcome.RUNNING);
    attempt.awaitInterrupt();
    assertThat(job(id).state()).isEqualTo(JobState.RUNNING);
    attempt.fail();

    assertThat(awaitState(id, JobState.CANCELLED).reason()).isNotBlank();
    assertThat(held.started()).hasSize(1);
  }

  @OnEveryStore
  void aCancelledJobWhoseHandlerReturnsHasSucceeded() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job(""));
    HeldAttempt attempt = held.next();

    jobs.cancel(id);
    attempt.succeed();

    assertThat(awaitState(id, JobState.SUCCEEDED).reason()).isNull();
  }

  @OnEveryStore
  void noJobStartsOnceItsCancelHasAnsweredCancelled() throws Exception {
    Set<String> started = ConcurrentHashMap.newKeySet();
    Worker worker = sandbox.open().worker().handle(NOTE, job -> started.add(job.id())).start();
    Map<String, Outcome> outcomes = new ConcurrentHashMap<>();

    together(
        4,
        racer -> {
          for (int i = 0; i < 40; i++) {
            String id = enqueue(NOTE.job("").delay(Duration.ofMillis(i % 10)));
            Thread.sleep(i % 7); // Spreads the cancels around the claims.
            outcomes.put(id, jobs.cancel(id));
          }
          return null;
        });
    worker.drain(HOUR);

    assertThat(outcomes.values()).isSubsetOf(Outcome.CANCELLED, Outcome.RUNNING, Outcome.FINISHED);
    outcomes.forEach(
        (id, outcome) -> {
          if (outcome == Outcome.CANCELLED) {
            assertThat(started).doesNotContain(id);
            assertThat(job(id).state()).isEqualTo(JobState.CANCELLED);
          }
        });
  }

  /** Checks an action by id and by key. Each job has a type of its own, to be left alone. */
  private void assertEffect(Action action, JobState before, Outcome outcome, JobState after) {
    for (boolean byKey : List.of(false, true)) {
      JobType<String> type = JobType.of(before + "-" + byKey, String.class);
      String id = jobIn(before, type.job("").key("k"));
      JobRef ref = byKey ? JobRef.key(type, "k") : JobRef.id(id);

      assertThat(jobs.act(ref, action)).as("%s of %s", action, type).isEqualTo(outcome);
      assertThat(jobs.find(id).map(Job::state))
          .as("state of %s", type)
          .isEqualTo(Optional.ofNullable(after));
    }
  }
}
