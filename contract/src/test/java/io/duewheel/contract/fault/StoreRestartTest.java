package io.duewheel.contract.fault;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static io.duewheel.servers.Store.REDIS;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Duewheel;
import io.duewheel.JobState;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.servers.Store;
import java.util.List;

class StoreRestartTest extends QueueTest {
  @Override
  protected Sandbox newSandbox(Store kind) {
    // With everysec, a slow disk can hold an answered write in memory, where a kill loses it.
    return kind == REDIS
        ? Sandbox.onOwnServer(kind, "--appendfsync", "always")
        : Sandbox.onOwnServer(kind);
  }

  @OnEveryStore(except = SQLITE)
  void workResumesAfterACrashOfTheStoreAndNoLeaseIsStolen() {
    HeldJobs held = sandbox.heldJobs();
    jobs.worker().lease(LEASE).handle(NOTE, held).start();
    List<String> ids = enqueue(2, i -> NOTE.job(""));
    HeldAttempt endsInTheOutage = held.next();
    HeldAttempt outlastsIt = held.next();
    Duewheel rival = sandbox.open();
    rival.worker().lease(LEASE).handle(NOTE, held).start();
    String stored = enqueue(MEMO.job(""));

    sandbox.server().kill();
    endsInTheOutage.succeed();
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> enqueue(MEMO.job("")))
        .matches(StoreException::isTemporary, "is temporary");
    holdsFor(LEASE.multipliedBy(2), () -> assertThat(outlastsIt.job().shouldStop()).isFalse());
    sandbox.server().restart();

    await()
        .ignoreException(StoreException.class)
        .until(() -> job(endsInTheOutage.job().id()).state() == JobState.SUCCEEDED);
    holdsFor(LEASE.multipliedBy(4), () -> assertThat(held.started()).hasSize(2));
    held.releaseAll();
    awaitState(outlastsIt.job().id(), JobState.SUCCEEDED);
    awaitState(rival.enqueue(NOTE.job("")).id(), JobState.SUCCEEDED);

    assertThat(ids).map(this::job).allMatch(job -> job.attempts().size() == 1);
    assertThat(held.started()).hasSize(3);
    assertThat(ids(inState(JobState.READY))).containsExactly(stored);
  }
}
