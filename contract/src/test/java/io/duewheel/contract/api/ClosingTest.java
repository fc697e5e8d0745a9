package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duewheel.Duewheel;
import io.duewheel.JobState;
import io.duewheel.StoreException;
import io.duewheel.WorkerBuilder;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;

class ClosingTest extends QueueTest {
  @OnEveryStore
  void aHandlerThatClosesItsOwnInstanceStillHasItsOutcomeStored() {
    Duewheel own = sandbox.open();
    String id = enqueue(NOTE.job(""));

    own.worker().handle(NOTE, job -> own.close()).start().awaitShutdown();

    assertThat(job(id).state()).isEqualTo(JobState.SUCCEEDED);
    await().untilAsserted(() -> assertThatThrownBy(own::stats).isInstanceOf(StoreException.class));
  }

  @OnEveryStore
  void noWorkerStartsOnAClosedInstance() {
    WorkerBuilder worker = jobs.worker().handle(NOTE, SUCCEED);
    jobs.close();

    assertThatThrownBy(worker::start)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("closed");
  }
}
