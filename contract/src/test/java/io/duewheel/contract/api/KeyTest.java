package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Action;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.KeyTakenException;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.Retention;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

class KeyTest extends QueueTest {
  private static final JobRequest FIRST = NOTE.job("first").key("k");
  private static final JobRequest SECOND = NOTE.job("second").key("k");

  @OnEveryStore
  void keepReturnsTheHolderUnchanged() {
    Job holder = job(enqueue(FIRST.delay(HOUR)));

    assertThat(jobs.enqueue(SECOND)).isEqualTo(new Enqueued(holder.id(), false));
    assertThat(jobs.stream(JobQuery.all())).containsExactly(holder);
  }

  @OnEveryStore
  void aRunningJobHoldsItsKey() {
    String holder = jobIn(JobState.RUNNING, FIRST);

    assertThat(jobs.enqueue(SECOND)).isEqualTo(new Enqueued(holder, false));
  }

  @OnEveryStore
  void oneBatchCanNameAKeyTwice() {
    List<Enqueued> answers =
        jobs.enqueueAll(
            List.of(FIRST, SECOND, NOTE.job("third").key("k").onConflict(OnConflict.REPLACE)));

    String id = answers.get(0).id();
    assertThat(answers)
        .containsExactly(new Enqueued(id, true), new Enqueued(id, false), new Enqueued(id, false));
    assertThat(jobs.stream(JobQuery.all()).map(Job::payload)).containsExactly(quoted("third"));
  }

  @OnEveryStore
  void aKeyBelongsToItsQueueAndType() {
    List<Enqueued> answers =
        jobs.enqueueAll(
            List.of(FIRST, MEMO.job("").key("k"), NOTE.inQueue("other").job("").key("k")));

    assertThat(answers).allMatch(Enqueued::created);
    assertThat(jobs.enqueue(SECOND.priority(9)).created()).isFalse();
  }

  @OnEveryStore
  void aFinishedJobFreesItsKey() {
    for (JobState end : List.of(JobState.SUCCEEDED, JobState.DEAD, JobState.CANCELLED)) {
      String finished = jobIn(end, FIRST);
      Enqueued next = jobs.enqueue(SECOND);

      assertThat(next.created()).as("created after %s", end).isTrue();
      assertThat(next.id()).isNotEqualTo(finished);
      assertThat(jobs.find(JobRef.key(NOTE, "k")).map(Job::id)).contains(next.id());
      jobs.delete(next.id());
    }
  }

  @OnEveryStore
  void keepKeyForHoldsTheKeyOfAFinishedJob() {
    for (JobState end : List.of(JobState.SUCCEEDED, JobState.DEAD, JobState.CANCELLED)) {
      String finished = jobIn(end, FIRST.key(end.name()).keepKeyFor(HOUR));

      assertThat(jobs.enqueue(SECOND.key(end.name())))
          .as("after %s", end)
          .isEqualTo(new Enqueued(finished, false));
    }
  }

  @OnEveryStore
  void aKeptKeyIsFreeOnceItsTimeIsUp() {
    Job finished = job(jobIn(JobState.SUCCEEDED, FIRST.keepKeyFor(Duration.ofSeconds(1))));

    Enqueued next = await().until(() -> jobs.enqueue(SECOND), Enqueued::created);

    assertThat(job(next.id()).enqueuedAt()).isAfterOrEqualTo(finished.finishedAt().plusSeconds(1));
  }

  @OnEveryStore
  void aKeptKeyOutlivesAJobThatRetentionDrops() {
    jobs.setRetention(Retention.of(Duration.ZERO));
    String id = enqueue(FIRST.keepKeyFor(HOUR));
    drain(NOTE, SUCCEED);

    assertThat(jobs.enqueue(SECOND)).isEqualTo(new Enqueued(id, false));
  }

  @OnEveryStore
  void cancellingByKeyReachesDeadJobsAndTheHolder() {
    List<String> all =
        List.of(jobIn(JobState.DEAD, FIRST), jobIn(JobState.DEAD, FIRST), enqueue(SECOND));

    assertThat(jobs.cancel(NOTE, "k")).isEqualTo(Outcome.CANCELLED);

    assertThat(ids(inState(JobState.CANCELLED))).containsExactlyInAnyOrderElementsOf(all);
    assertThat(jobs.retry(all.get(0))).isEqualTo(Outcome.FINISHED);
  }

  @OnEveryStore
  void aDeadJobIsNotRetriedWhileAnotherHoldsItsKey() {
    String dead = jobIn(JobState.DEAD, FIRST);
    String holder = enqueue(SECOND);

    assertThatExceptionOfType(KeyTakenException.class)
        .isThrownBy(() -> jobs.retry(dead))
        .withMessageContaining(holder)
        .matches(refusal -> refusal.holder().equals(holder));
    assertThat(job(dead).state()).isEqualTo(JobState.DEAD);

    jobs.cancel(holder);
    assertThat(jobs.retry(dead)).isEqualTo(Outcome.RETRIED);
    assertThat(jobs.enqueue(SECOND)).isEqualTo(new Enqueued(dead, false));
  }

  @OnEveryStore
  void aKeyWithNoQueueIsLookedForInEveryQueue() {
    List<String> named = enqueue(2, i -> NOTE.inQueue("queue" + i).job("").key("k"));
    String otherType = enqueue(MEMO.job("").key("k"));
    JobRef anywhere = new JobRef.ByKey(null, "note", "k");
    Duewheel stranger = sandbox.open();

    assertThat(stranger.find(anywhere).orElseThrow().id()).isIn(named);
    assertThat(stranger.act(anywhere, Action.cancel())).isEqualTo(Outcome.CANCELLED);
    assertThat(ids(inState(JobState.CANCELLED))).containsExactlyInAnyOrderElementsOf(named);
    assertThat(ids(inState(JobState.READY))).containsExactly(otherType);
  }

  @OnEveryStore
  void racingInstancesCreateOneJobForEachKey() throws Exception {
    List<Duewheel> instances = List.of(jobs, sandbox.open(), sandbox.open());
    int keys = 30;

    List<List<Enqueued>> answers =
        together(
            9,
            racer ->
                IntStream.range(0, keys)
                    .mapToObj(key -> instances.get(racer % 3).enqueue(FIRST.key("k" + key)))
                    .toList());

    for (int i = 0; i < keys; i++) {
      int key = i;
      List<Enqueued> forKey = answers.stream().map(racer -> racer.get(key)).toList();
      assertThat(forKey).filteredOn(Enqueued::created).hasSize(1);
      assertThat(forKey).extracting(Enqueued::id).containsOnly(forKey.get(0).id());
    }
    assertThat(count(JobState.READY)).isEqualTo(keys);
  }

  @OnEveryStore
  void batchesThatNameKeysInOppositeOrdersBothSucceed() throws Exception {
    List<Duewheel> instances = List.of(jobs, sandbox.open());
    for (int round = 0; round < 5; round++) {
      String prefix = round + "-";
      together(
          2,
          racer ->
              instances
                  .get(racer)
                  .enqueueAll(
                      IntStream.range(0, 100)
                          .mapToObj(i -> FIRST.key(prefix + (racer == 0 ? i : 99 - i)))
                          .toList()));
    }

    assertThat(count(JobState.READY)).isEqualTo(500);
  }
}
