package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.util.List;

class ManyLanesTest extends QueueTest {
  @OnEveryStore
  void moreLanesThanOneStatementHoldsAreCountedListedAndWorked() {
    List<String> ids = enqueue(600, i -> JobType.of("type-" + i, String.class).job(""));

    assertThat(count(JobState.READY)).isEqualTo(ids.size());
    assertThat(ids(inState(JobState.READY))).isEqualTo(ids);

    jobs.worker().handleAnyType(job -> {}).start().drain(HOUR);
    assertThat(count(JobState.SUCCEEDED)).isEqualTo(ids.size());
  }
}
