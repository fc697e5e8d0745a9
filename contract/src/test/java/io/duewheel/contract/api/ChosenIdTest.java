package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.IdSequence;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.util.EnumSet;
import java.util.function.IntFunction;

class ChosenIdTest extends QueueTest {
  @OnEveryStore
  void anIdThatIsSentAgainStoresNothingWhateverBecameOfItsJob() {
    for (JobState state : EnumSet.complementOf(EnumSet.of(JobState.BLOCKED))) {
      JobRequest request = JobType.of(state.name(), String.class).job("").id(jobs.newIds().first());
      Job first = job(jobIn(state, request));

      assertThat(enqueue(request)).isEqualTo(first.id());
      assertThat(jobs.stream(JobQuery.all().type(state.name()))).containsExactly(first);
    }
  }

  @OnEveryStore
  void anImportThatStoppedMidwayCanBeRepeatedWhole() {
    IdSequence ids = jobs.newIds();
    IntFunction<JobRequest> line = i -> (i % 2 == 0 ? MEMO : NOTE).job("").id(ids.get(i));
    enqueue(700, line);
    drain(NOTE, SUCCEED);

    enqueue(1500, line);

    assertThat(count(JobState.SUCCEEDED)).isEqualTo(350);
    assertThat(count(JobState.READY)).isEqualTo(1150);
  }
}
