package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Enqueued;
import io.duewheel.InputLimits;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

class DueTimeTest extends QueueTest {
  @OnEveryStore
  void anEnqueuedJobIsStoredWithTheDefaults() {
    Enqueued answer = jobs.enqueue(NOTE.job("hello"));
    jobs.close();

    Job job = sandbox.open().find(answer.id()).orElseThrow();
    assertThat(answer.created()).isTrue();
    assertThat(job)
        .extracting(
            Job::queue,
            Job::type,
            Job::state,
            Job::payload,
            Job::priority,
            Job::attempt,
            Job::maxAttempts)
        .containsExactly("default", "note", JobState.READY, quoted("hello"), 5, 0, 25);
  }

  @OnEveryStore
  void noJobStartsBeforeItsDueTime() {
    Map<String, Instant> starts = new ConcurrentHashMap<>();
    work(NOTE, job -> starts.put(job.id(), Instant.now()));
    Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
    IntFunction<Duration> delay = i -> Duration.ofMillis(i * 10L);

    List<String> ids =
        enqueue(
            200,
            i ->
                i % 2 == 0
                    ? NOTE.job("").delay(delay.apply(i))
                    : NOTE.job("").runAt(before.plus(delay.apply(i))));

    awaitCount(JobState.SUCCEEDED, ids.size());
    for (int i = 0; i < ids.size(); i++) {
      Instant runAt = job(ids.get(i)).runAt();
      assertThat(runAt).isAfterOrEqualTo(before.plus(delay.apply(i)));
      assertThat(starts.get(ids.get(i))).isAfterOrEqualTo(runAt);
    }
  }

  @OnEveryStore
  void aScheduledJobBecomesReadyWithNoWorker() {
    String id = enqueue(NOTE.job("").delay(Duration.ofMillis(300)));

    Job job = awaitState(id, JobState.READY);

    assertThat(Duration.between(job.enqueuedAt(), job.runAt())).hasMillis(300);
    assertThat(Instant.now()).isAfterOrEqualTo(job.runAt());
  }

  @OnEveryStore
  void aTimeInThePastMeansNow() {
    Job job = job(enqueue(NOTE.job("").runAt(Instant.parse("1960-01-01T00:00:00Z"))));

    assertThat(job.state()).isEqualTo(JobState.READY);
    assertThat(job.runAt()).isEqualTo(job.enqueuedAt());
  }

  @OnEveryStore
  void farDueTimesAreKeptToTheMicrosecond() {
    List<Instant> times =
        List.of(
            Instant.parse("2138-01-19T03:14:08.000001Z"),
            Instant.parse("5000-06-01T00:00:00.123457Z"),
            InputLimits.LATEST_TIME);
    enqueue(times.size(), i -> NOTE.job("").runAt(times.get(i)));

    drain(NOTE, SUCCEED);

    assertThat(jobs.stream(inState(JobState.SCHEDULED).limit(1)).map(Job::runAt)).isEqualTo(times);
  }

  @OnEveryStore
  void aJobPastItsExpiryIsCancelledInsteadOfStarted() {
    Instant expiry = Instant.now().plusMillis(200);
    String late = enqueue(NOTE.job("late").expiresAt(expiry));
    enqueue(NOTE.job("in time").expiresAt(expiry.plus(HOUR)));
    await().until(() -> Instant.now().isAfter(expiry));

    HeldJobs held = hold(NOTE);
    held.next().succeed();

    assertThat(awaitState(late, JobState.CANCELLED).reason()).contains("expired");
    assertThat(held.started()).containsExactly("in time");
  }

  @OnEveryStore
  void aJobExpiresEvenIfNobodyWouldClaimIt() {
    Instant expiry = Instant.now().plusMillis(200);
    String unhandled = enqueue(MEMO.job("").expiresAt(expiry));
    String backingOff =
        enqueue(NOTE.backoff(Backoff.fixed(HOUR)).job("").expiresAt(expiry.plusSeconds(2)));

    work(
        NOTE,
        job -> {
          throw new TemporaryFailure("not now");
        });

    assertThat(awaitState(unhandled, JobState.CANCELLED).reason()).contains("expired");
    assertThat(awaitState(backingOff, JobState.CANCELLED).reason()).contains("expired");
  }

  @OnEveryStore
  void anExpiryDoesNotStopAnAttemptThatHasStarted() {
    HeldJobs held = hold(NOTE);
    Instant expiry = Instant.now().plusSeconds(5);
    String id = enqueue(NOTE.job("").expiresAt(expiry));
    HeldAttempt attempt = held.next();

    String witness = enqueue(MEMO.job("").expiresAt(expiry));
    awaitState(witness, JobState.CANCELLED);

    assertThat(attempt.job().shouldStop()).isFalse();
    attempt.succeed();
    awaitState(id, JobState.SUCCEEDED);
  }
}
