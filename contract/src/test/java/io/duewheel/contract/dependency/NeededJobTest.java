package io.duewheel.contract.dependency;

import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.JobQuery;
import io.duewheel.Outcome;
import io.duewheel.Retention;
import io.duewheel.Worker;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

class NeededJobTest extends FlowTest {
  private static final Retention NONE = Retention.of(Duration.ZERO);

  @OnEveryStore
  void withNoRetentionAPrerequisiteStaysUntilItsLastDependentIsOver() {
    jobs.setRetention(NONE);
    String needed = enqueue(note(0).key("k"));
    String cancelled = enqueue(MEMO.job("1").after(needed).delay(HOUR));
    String dead = enqueue(MEMO.job("2").after(needed));
    drain(NOTE, job -> job.setResult("result"));
    drain(MEMO, DIE);
    jobs.cancel(cancelled);

    assertThat(ids(inState(SUCCEEDED))).containsExactly(needed);
    assertThat(count(SUCCEEDED)).isOne();
    assertThat(jobs.cancel(needed)).isEqualTo(Outcome.FINISHED);

    jobs.retry(dead);
    List<String> results = new CopyOnWriteArrayList<>();
    drain(MEMO, job -> job.results(String.class).forEach(results::add));

    assertThat(results).containsExactly("result");
    assertThat(ids(JobQuery.all())).isEmpty();
    assertNoLeaks();
  }

  @OnEveryStore
  void retentionPassesOverANeededJobAndDropsItAfterwards() {
    String needed = jobIn(SUCCEEDED, note(0));
    String unneeded = jobIn(SUCCEEDED, note(1));
    String dependent = enqueue(MEMO.job("2").after(needed));
    jobs.setRetention(Retention.of(Duration.ofMillis(1)));

    try (Worker tidier = work(NOTE, SUCCEED)) {
      await().alias("tidying by " + tidier.name()).until(() -> jobs.find(unneeded).isEmpty());
    }
    assertThat(job(needed).state()).isEqualTo(SUCCEEDED);

    jobs.cancel(dependent);
    work(NOTE, SUCCEED);
    await().until(() -> jobs.find(needed).isEmpty());
  }
}
