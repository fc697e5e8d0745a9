package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.Retention;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.time.Instant;

class RetentionTest extends QueueTest {
  @OnEveryStore
  void theSettingLivesInTheStoreAndChangesOnlyOnRequest() {
    assertThat(jobs.retention())
        .isEqualTo(
            sandbox.kind() == REDIS
                ? new Retention(Duration.ofHours(24), 100_000)
                : Retention.of(Duration.ofDays(30)));
    Retention chosen = new Retention(HOUR, 12);
    jobs.setRetention(chosen);

    jobs = sandbox.open();
    jobIn(JobState.SUCCEEDED, NOTE.job(""));

    assertThat(sandbox.open().retention()).isEqualTo(chosen);
  }

  @OnEveryStore
  void zeroDropsSucceededAndCancelledJobsAtOnceButNotDeadOnes() {
    jobs.setRetention(Retention.of(Duration.ZERO));
    String dead = jobIn(JobState.DEAD, NOTE.job(""));

    jobs.cancel(enqueue(NOTE.job("")));
    enqueue(NOTE.job("").key("k"));
    drain(NOTE, SUCCEED);

    assertThat(ids(JobQuery.all())).containsExactly(dead);
    assertThat(jobs.enqueue(NOTE.job("").key("k")).created()).isTrue();
  }

  @OnEveryStore
  void oldHistoryGoesAndEverythingElseStays() {
    String dead = jobIn(JobState.DEAD, NOTE.job(""));
    String succeeded = jobIn(JobState.SUCCEEDED, NOTE.job("").key("k"));
    Job cancelled = job(jobIn(JobState.CANCELLED, NOTE.job("")));
    String waiting = enqueue(NOTE.job(""));
    Duration keepFor = Duration.ofSeconds(2);
    jobs.setRetention(Retention.of(keepFor));

    work(MEMO, SUCCEED);

    await().until(() -> jobs.find(cancelled.id()).isEmpty());
    assertThat(Instant.now()).isAfterOrEqualTo(cancelled.finishedAt().plus(keepFor));
    eventually(() -> assertThat(ids(JobQuery.all())).containsExactly(waiting, dead));
    assertThat(jobs.find(succeeded)).isEmpty();
    assertThat(jobs.cancel(NOTE, "k")).isEqualTo(Outcome.ABSENT);
  }

  @OnEveryStore
  void onlyTheNewestOfEachQueueStay() {
    String dead = jobIn(JobState.DEAD, NOTE.job(""));
    String elsewhere = jobIn(JobState.CANCELLED, NOTE.inQueue("other").job(""));
    enqueue(1500, i -> NOTE.job("").priority(i % 2));
    drain(NOTE, SUCCEED);
    String newer = jobIn(JobState.CANCELLED, MEMO.job(""));
    String newest = jobIn(JobState.SUCCEEDED, NOTE.job(""));
    jobs.setRetention(new Retention(HOUR, 2));

    work(MEMO, SUCCEED);

    awaitCount(JobState.SUCCEEDED, 1);
    assertThat(ids(JobQuery.all())).containsExactlyInAnyOrder(dead, elsewhere, newer, newest);
  }
}
