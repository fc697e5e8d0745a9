package io.duewheel.contract.fault;

import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.JobState;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;

class LongHandlerTest extends QueueTest {
  @OnEveryStore
  void handlersThatFillEveryThreadForTenLeasesStartOnce() {
    HeldJobs held = sandbox.heldJobs();
    jobs.worker().concurrency(4).lease(LEASE).handle(NOTE, held).start();
    enqueue(4, i -> NOTE.job(""));
    eventually(() -> assertThat(held.started()).hasSize(4));
    sandbox.open().worker().lease(LEASE).handle(NOTE, held).start();

    holdsFor(LEASE.multipliedBy(10), () -> assertThat(held.started()).hasSize(4));
    held.releaseAll();

    awaitCount(JobState.SUCCEEDED, 4);
    assertThat(held.started()).hasSize(4);
  }

  @OnEveryStore
  void aHandlerThatIgnoresItsTimeoutKeepsItsLeaseUntilItReturns() {
    HeldJobs held = hold(NOTE);
    enqueue(
        NOTE.job("")
            .lease(LEASE)
            .timeout(Duration.ofMillis(100))
            .backoff(Backoff.fixed(Duration.ZERO)));
    HeldAttempt stubborn = held.next();
    stubborn.awaitInterrupt();

    holdsFor(LEASE.multipliedBy(4), () -> assertThat(held.started()).hasSize(1));
    stubborn.succeed();

    assertThat(held.next().job().attempt()).isEqualTo(2);
  }
}
