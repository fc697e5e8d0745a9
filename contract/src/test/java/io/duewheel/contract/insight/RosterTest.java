package io.duewheel.contract.insight;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.duewheel.Worker;
import io.duewheel.WorkerInfo;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.Leaks;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.contract.harness.OnEveryStore;
import java.util.List;

class RosterTest extends FlowTest {
  @OnEveryStore
  void workersOfEveryInstanceAreListedWithTheirTypesAndLoadUntilTheyClose() {
    HeldJobs held = sandbox.heldJobs();
    jobs.worker().name("a").concurrency(3).handle(NOTE, held).start();
    Worker other =
        sandbox
            .open()
            .worker()
            .name("b")
            .handleAnyType(job -> {})
            .onlyQueues(List.of("other"))
            .start();
    enqueue(2, i -> note(i));

    eventually(
        () ->
            assertThat(jobs.workers())
                .extracting(
                    WorkerInfo::name,
                    WorkerInfo::handles,
                    WorkerInfo::concurrency,
                    WorkerInfo::running)
                .containsExactly(
                    tuple("a", List.of(new WorkerInfo.Handled("default", "note")), 3, 2),
                    tuple("b", List.of(new WorkerInfo.Handled("other", null)), 16, 0)));

    other.close();
    assertThat(names()).containsExactly("a");
    held.releaseAll();
    eventually(() -> assertThat(jobs.workers()).extracting(WorkerInfo::running).containsExactly(0));
  }

  @OnEveryStore
  void aCrashedWorkerLeavesTheListAndAnotherClearsItsRecord() {
    Mortal life = new Mortal();
    life.open(sandbox).worker().name("crashed").lease(LEASE).handle(NOTE, SUCCEED).start();
    await().until(() -> names().contains("crashed"));

    life.kill();
    jobs.worker().name("survivor").handle(NOTE, SUCCEED).start();

    await().until(() -> names().equals(List.of("survivor")));
    eventually(() -> assertThat(Leaks.recordNames(sandbox)).hasSize(1));
  }

  private List<String> names() {
    return jobs.workers().stream().map(WorkerInfo::name).toList();
  }
}
