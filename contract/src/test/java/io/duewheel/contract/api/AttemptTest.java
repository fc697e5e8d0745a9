package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.Handler;
import io.duewheel.Job;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Snooze;
import io.duewheel.Worker;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;

class AttemptTest extends QueueTest {
  private static final JobType<String> EAGER = NOTE.backoff(Backoff.fixed(Duration.ZERO));
  private static final Handler<String> FAIL =
      job -> {
        throw new IOException("failure " + job.attempt());
      };

  @OnEveryStore
  void aSuccessIsRecordedWithItsResultAndWorker() {
    String id = enqueue(NOTE.job("in").key("k").maxAttempts(7));

    jobs.worker()
        .name("mailer-1")
        .handle(
            NOTE,
            job ->
                job.setResult(
                    List.of(
                        job.queue(),
                        job.type(),
                        job.key(),
                        job.payload(),
                        job.attempt(),
                        job.maxAttempts())))
        .start();

    Job job = awaitState(id, JobState.SUCCEEDED);
    assertThat(job.result()).hasToString("[\"default\",\"note\",\"k\",\"in\",1,7]");
    assertThat(job.attempts())
        .extracting(Attempt::worker, Attempt::error)
        .containsExactly(tuple("mailer-1", null));
    Attempt attempt = job.attempts().get(0);
    assertThat(List.of(job.runAt(), attempt.startedAt(), attempt.finishedAt())).isSorted();
  }

  @OnEveryStore
  void aJobOutOfAttemptsIsDeadWithEveryError() {
    String id = enqueue(EAGER.job("").maxAttempts(3));

    work(NOTE, FAIL);

    Job job = awaitState(id, JobState.DEAD);
    assertThat(job.attempt()).isEqualTo(3);
    assertThat(job.attempts())
        .map(attempt -> attempt.error().lines().findFirst().orElseThrow())
        .containsExactly(
            "java.io.IOException: failure 1",
            "java.io.IOException: failure 2",
            "java.io.IOException: failure 3");
  }

  @OnEveryStore
  void theDefaultBackoffStartsAtTwoSecondsLessJitter() {
    assertWaits(2, NOTE.job(""), failures -> Duration.ofSeconds(2));
  }

  @OnEveryStore
  void aHundredFailuresNeverWaitLongerThanTheCap() {
    JobRequest request =
        NOTE.job("").backoff(new Backoff(Duration.ofMillis(1), Duration.ofMillis(8)));

    assertWaits(105, request, failures -> Duration.ofMillis(1L << Math.min(failures - 1, 3)));

    List<Attempt> kept = jobs.stream(inState(JobState.DEAD)).findFirst().orElseThrow().attempts();
    assertThat(kept).hasSize(100);
    assertThat(kept.get(0).error()).contains("failure 1\n");
    assertThat(kept.get(99).error()).contains("failure 105\n");
  }

  @OnEveryStore
  void aJobsOwnOptionsComeBeforeThoseOfTheWorkersType() {
    String plain = enqueue(NOTE.job(""));
    String particular = enqueue(NOTE.job("").maxAttempts(3));

    work(EAGER.maxAttempts(2), FAIL);

    assertThat(awaitState(plain, JobState.DEAD).attempts()).hasSize(2);
    assertThat(awaitState(particular, JobState.DEAD).attempts()).hasSize(3);
  }

  @OnEveryStore
  void aPermanentFailureIsDeadAtOnce() {
    Job job = job(jobIn(JobState.DEAD, EAGER.job("")));

    assertThat(job.attempts()).extracting(Attempt::error).containsExactly("hopeless");
  }

  @OnEveryStore
  void anErrorFailsTheAttemptLikeAnException() {
    String id = enqueue(EAGER.job(""));

    jobs.worker()
        .concurrency(1)
        .handle(
            NOTE,
            job -> {
              if (job.attempt() == 1) {
                throw new StackOverflowError("too deep");
              }
            })
        .start();

    assertThat(awaitState(id, JobState.SUCCEEDED).attempts().get(0).error()).contains("too deep");
  }

  @OnEveryStore
  void aSnoozeSpendsNoAttempt() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job("").maxAttempts(1));
    held.next().endWith(new Snooze(Duration.ZERO));
    HeldAttempt again = held.next();
    Instant before = Instant.now();

    again.endWith(new Snooze(HOUR));

    Job job = awaitState(id, JobState.SCHEDULED);
    assertThat(again.job().attempt()).isEqualTo(1);
    assertThat(job.attempt()).isZero();
    assertThat(job.runAt()).isCloseTo(before.plus(HOUR), within(1, ChronoUnit.MINUTES));
  }

  @OnEveryStore
  void aTimeoutInterruptsTheHandlerAndFailsTheAttemptEvenIfItThenReturns() {
    HeldJobs held = hold(NOTE);
    String id = enqueue(NOTE.job("").timeout(Duration.ofMillis(200)).maxAttempts(1));
    HeldAttempt attempt = held.next();

    attempt.awaitInterrupt();
    attempt.succeed();

    assertThat(awaitState(id, JobState.DEAD).lastError()).contains("timed out");
  }

  @OnEveryStore
  void anInterruptDoesNotReachTheNextJobOnTheThread() {
    enqueue(NOTE.job("slow").timeout(Duration.ofMillis(50)).maxAttempts(1));
    String next = enqueue(NOTE.job("quick").maxAttempts(1));

    jobs.worker()
        .concurrency(1)
        .handle(
            NOTE,
            job -> {
              while (job.payload().equals("slow") && !job.shouldStop()) {
                LockSupport.parkNanos(1_000_000);
              }
              job.setResult(Thread.currentThread().isInterrupted());
            })
        .start();

    assertThat(awaitState(next, JobState.SUCCEEDED).result()).hasToString("false");
  }

  @OnEveryStore
  void listenersHearOfStoredOutcomesInOrderEvenIfOneThrows() {
    List<JobState> outcomes = new CopyOnWriteArrayList<>();
    List<Job> deadAsStored = new CopyOnWriteArrayList<>();
    HeldJobs held = sandbox.heldJobs();
    Worker worker =
        jobs.worker()
            .handle(NOTE, held)
            .onOutcome(
                job -> {
                  throw new IllegalStateException("a broken listener");
                })
            .onOutcome(job -> outcomes.add(job.state()))
            .onDead(job -> deadAsStored.add(job(job.id())))
            .start();

    String id = enqueue(NOTE.job("").maxAttempts(2).backoff(Backoff.fixed(HOUR)));
    held.next().fail();
    awaitState(id, JobState.SCHEDULED);
    jobs.retry(id);
    held.next().fail();
    awaitState(id, JobState.DEAD);
    enqueue(NOTE.job(""));
    held.next().succeed();
    worker.close();

    assertThat(outcomes).containsExactly(JobState.SCHEDULED, JobState.DEAD, JobState.SUCCEEDED);
    assertThat(deadAsStored).containsExactly(job(id));
  }

  /**
   * Fails a job until it is dead. Each wait counts from when its failure was stored, which is after
   * the attempt ended and before the listener heard of it.
   */
  private void assertWaits(int attempts, JobRequest request, IntFunction<Duration> unjittered) {
    Map<Job, Instant> heardAt = new ConcurrentHashMap<>();
    String id = enqueue(request.maxAttempts(attempts));
    Worker worker =
        jobs.worker().handle(NOTE, FAIL).onOutcome(job -> heardAt.put(job, Instant.now())).start();
    Job dead = awaitState(id, JobState.DEAD);
    worker.close();

    heardAt.remove(dead);
    assertThat(heardAt.size()).isEqualTo(attempts - 1);
    heardAt.forEach(
        (job, heard) -> {
          Duration wait = unjittered.apply(job.attempt());
          Instant failed = job.attempts().get(job.attempts().size() - 1).finishedAt();
          assertThat(job.runAt())
              .as("due time after failure %s", job.attempt())
              .isBetween(failed.plus(wait.multipliedBy(4).dividedBy(5)), heard.plus(wait));
        });
  }
}
