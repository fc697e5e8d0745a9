package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.Handler;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.Worker;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;

class WorkerTest extends QueueTest {
  @OnEveryStore
  void competingWorkersRunEachJobOnce() {
    Queue<String> runs = new ConcurrentLinkedQueue<>();
    for (int i = 0; i < 3; i++) {
      sandbox.open().worker().handle(NOTE, job -> runs.add(job.id())).start();
    }

    List<String> ids = enqueue(5000, i -> NOTE.job("").priority(i % 3));

    awaitCount(JobState.SUCCEEDED, ids.size());
    assertThat(runs.stream().sorted()).isEqualTo(ids.stream().sorted().toList());
  }

  @OnEveryStore
  void aTypeThatNobodyHandlesWaitsAtNoCostForAWorkerThatDoes() {
    work(NOTE, SUCCEED);
    List<String> unknown = enqueue(500, i -> MEMO.job("").priority(9));
    Job untouched = job(unknown.get(0));

    awaitState(enqueue(NOTE.job("").priority(0)), JobState.SUCCEEDED);
    assertThat(count(JobState.READY)).isEqualTo(500);
    assertThat(job(untouched.id())).isEqualTo(untouched);

    Set<Integer> attempts = ConcurrentHashMap.newKeySet();
    sandbox.open().worker().handle(MEMO, job -> attempts.add(job.attempt())).start();
    awaitCount(JobState.SUCCEEDED, 501);
    assertThat(attempts).containsExactly(1);
  }

  @OnEveryStore
  void aWorkerKeepsToTheQueuesAndTypesThatItIsGiven() {
    String note = enqueue(NOTE.job(""));
    String memo = enqueue(MEMO.job(""));
    String noteElsewhere = enqueue(NOTE.inQueue("other").job(""));
    String memoElsewhere = enqueue(MEMO.inQueue("other").job(""));

    drain(NOTE, SUCCEED);
    assertThat(ids(inState(JobState.SUCCEEDED))).containsExactly(note);

    jobs.worker()
        .handleAnyType(job -> {})
        .onlyQueues(List.of("other"))
        .onlyTypes(List.of("memo"))
        .start()
        .drain(HOUR);
    assertThat(ids(inState(JobState.SUCCEEDED))).containsExactly(memoElsewhere, note);

    jobs.worker().handle("note", job -> {}).start().drain(HOUR);
    assertThat(ids(inState(JobState.SUCCEEDED)))
        .containsExactly(noteElsewhere, memoElsewhere, note);
    assertThat(ids(inState(JobState.READY))).containsExactly(memo);
  }

  @OnEveryStore
  void aSleepingWorkerWakesForAnEarlierJobFromAnotherInstance() {
    enqueue(NOTE.job("distant").delay(HOUR));
    HeldJobs held = hold(NOTE);
    Duewheel producer = sandbox.open();

    for (int priority : List.of(5, 5, 7)) {
      String id = producer.enqueue(NOTE.job("near").priority(priority)).id();
      held.next().succeed();
      awaitState(id, JobState.SUCCEEDED);
    }

    assertThat(held.started()).containsExactly("near", "near", "near");
  }

  @OnEveryStore
  void slowJobsSpreadOverWorkersEvenAfterARunOfQuickOnes() {
    HeldJobs held = sandbox.heldJobs();
    Handler<String> handler =
        job -> {
          if (job.payload().equals("slow")) {
            held.handle(job);
          }
        };
    jobs.worker().concurrency(1).handle(NOTE, handler).start();
    enqueue(1005, i -> NOTE.job(i < 1000 ? "quick" : "slow"));
    held.next();

    Duewheel other = sandbox.open();
    for (int i = 0; i < 4; i++) {
      other.worker().concurrency(1).handle(NOTE, handler).start();
    }

    eventually(() -> assertThat(held.started()).hasSize(5));
    held.releaseAll();
    awaitCount(JobState.SUCCEEDED, 1005);
    assertThat(jobs.stream(inState(JobState.SUCCEEDED))).allMatch(job -> job.attempt() == 1);
  }

  @OnEveryStore
  void anUrgentJobDoesNotWaitBehindPrefetchedOnes() {
    HeldJobs held = sandbox.heldJobs();
    enqueue(1200, i -> NOTE.job(i < 1000 ? "quick" : "slow"));
    jobs.worker()
        .concurrency(1)
        .handle(
            NOTE,
            job -> {
              if (!job.payload().equals("quick")) {
                held.handle(job);
              }
            })
        .start();
    HeldAttempt slow = held.next();
    enqueue(NOTE.job("urgent").priority(9));
    awaitCount(JobState.RUNNING, 1);

    slow.succeed();

    assertThat(held.next().job().payload()).isEqualTo("urgent");
  }

  @OnEveryStore
  void closingWaitsForRunningJobsAndTakesNoMore() {
    HeldJobs held = sandbox.heldJobs();
    Worker worker = jobs.worker().concurrency(2).handle(NOTE, held).start();
    enqueue(10, i -> NOTE.job(""));
    List<HeldAttempt> running = List.of(held.next(), held.next());

    Thread closing = new Thread(worker::close);
    closing.start();
    holdsFor(Duration.ofSeconds(1), () -> assertThat(closing.isAlive()).isTrue());
    assertThat(running).noneMatch(attempt -> attempt.job().shouldStop());
    held.releaseAll();
    await().until(() -> !closing.isAlive());

    assertThat(count(JobState.SUCCEEDED)).isEqualTo(2);
    assertThat(jobs.stream(inState(JobState.READY)).map(Job::attempt)).hasSize(8).containsOnly(0);
  }

  @OnEveryStore
  void aJobThatOutlastsTheGraceIsHandedBackWithNoAttemptSpent() {
    CountDownLatch started = new CountDownLatch(1);
    Worker worker =
        jobs.worker()
            .shutdownGrace(Duration.ofMillis(100))
            .handle(
                NOTE,
                job -> {
                  started.countDown();
                  Thread.sleep(HOUR.toMillis());
                })
            .start();
    String id = enqueue(NOTE.job("").maxAttempts(1));
    await().until(() -> started.getCount() == 0);

    worker.close();

    assertThat(job(id)).extracting(Job::state, Job::attempt).containsExactly(JobState.READY, 0);
  }

  @OnEveryStore
  void drainingRunsWhatFallsDueWithinTheHorizon() {
    String near = enqueue(NOTE.job("").delay(Duration.ofMillis(500)));
    String far = enqueue(NOTE.job("").delay(HOUR));

    work(NOTE, SUCCEED).drain(Duration.ofMinutes(1));

    assertThat(job(near).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job(far).state()).isEqualTo(JobState.SCHEDULED);
  }
}
