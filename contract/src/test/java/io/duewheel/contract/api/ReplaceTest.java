package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.OnConflict;
import io.duewheel.RunningJob;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

class ReplaceTest extends QueueTest {
  private static final JobRequest OLD = NOTE.job("old").key("k");
  private static final JobRequest NEW = NOTE.job("new").key("k").onConflict(OnConflict.REPLACE);

  @OnEveryStore
  void aWaitingJobGetsTheNewPayloadAndTimeAndFreshAttempts() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(OLD.backoff(Backoff.fixed(HOUR)));
    held.next().fail();
    assertThat(awaitState(id, JobState.SCHEDULED).attempt()).isEqualTo(1);
    Instant time = Instant.parse("2200-01-01T00:00:00Z");

    assertThat(jobs.enqueue(NEW.runAt(time).priority(8))).isEqualTo(new Enqueued(id, false));

    assertThat(job(id))
        .extracting(Job::payload, Job::runAt, Job::attempt, Job::priority)
        .containsExactly(quoted("new"), time, 0, 8);
    jobs.enqueue(NEW);
    assertThat(held.next().job())
        .extracting(RunningJob::id, RunningJob::attempt)
        .containsExactly(id, 1);
  }

  @OnEveryStore
  void aSuccessorTakesTheKeyAndStartsAfterTheRunningAttempt() {
    HeldJobs held = hold(NOTE);
    String old = enqueue(OLD);
    HeldAttempt running = held.next();

    String successor = enqueue(NEW);
    enqueue(NOTE.job("witness").priority(0));
    held.next();

    assertThat(held.started()).containsExactly("old", "witness");
    assertThat(ids(inState(JobState.BLOCKED))).containsExactly(successor);
    assertThat(count(JobState.BLOCKED)).isEqualTo(1);
    assertThat(jobs.enqueue(OLD)).isEqualTo(new Enqueued(successor, false));
    assertThat(running.job().shouldStop()).isFalse();
    running.succeed();
    assertThat(held.next().job().id()).isEqualTo(successor);
    assertThat(job(old).state()).isEqualTo(JobState.SUCCEEDED);
  }

  @OnEveryStore
  void aReplacedJobNeverRetries() {
    HeldJobs held = hold(NOTE);
    String old = enqueue(OLD.backoff(Backoff.fixed(Duration.ZERO)));
    HeldAttempt running = held.next();
    String successor = enqueue(NEW);

    running.fail();

    assertThat(held.next().job().id()).isEqualTo(successor);
    assertThat(job(old).state()).isEqualTo(JobState.CANCELLED);
    assertThat(job(old).lastError()).contains("failed on request");
  }

  @OnEveryStore
  void aSuccessorKeepsItsOwnDueTime() {
    HeldJobs held = hold(NOTE);
    enqueue(OLD);
    HeldAttempt running = held.next();
    Job successor = job(enqueue(NEW.delay(HOUR)));

    running.succeed();

    assertThat(awaitState(successor.id(), JobState.SCHEDULED).runAt()).isEqualTo(successor.runAt());
  }

  @OnEveryStore
  void aJobThatFollowsACancelledSuccessorStillWaitsForTheRunningAttempt() {
    jobIn(JobState.RUNNING, OLD);
    jobs.cancel(enqueue(NEW));

    assertThat(job(enqueue(NEW)).state()).isEqualTo(JobState.BLOCKED);
  }

  @OnEveryStore
  void racingReplacementsNeverRunOneKeyTwiceAtOnceAndTheLastOneRuns() throws Exception {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger mostAtOnce = new AtomicInteger();
    AtomicReference<String> last = new AtomicReference<>();
    List<Duewheel> instances = List.of(jobs, sandbox.open());
    for (Duewheel instance : instances) {
      instance
          .worker()
          .handle(
              NOTE,
              job -> {
                mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
                Thread.sleep(5);
                last.set(job.payload());
                running.decrementAndGet();
              })
          .start();
    }

    together(
        4,
        racer ->
            IntStream.range(0, 25).mapToObj(i -> instances.get(racer % 2).enqueue(NEW)).toList());
    awaitState(
        enqueue(NOTE.job("last").key("k").onConflict(OnConflict.REPLACE)), JobState.SUCCEEDED);

    assertThat(mostAtOnce).hasValue(1);
    assertThat(last).hasValue("last");
    assertThat(jobs.stream(JobQuery.all())).allMatch(job -> job.finishedAt() != null);
  }
}
