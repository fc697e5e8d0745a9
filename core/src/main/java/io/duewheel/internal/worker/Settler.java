package io.duewheel.internal.worker;

import io.duewheel.StoreException;
import io.duewheel.internal.Services;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Pending;
import io.duewheel.internal.lifecycle.Settle;
import io.duewheel.internal.lifecycle.Verdict;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores verdicts, as many to a commit as have come in meanwhile. It keeps them through an outage.
 */
final class Settler {
  private record Unsettled(HeldJob job, Verdict verdict, long startedAt, long finishedAt) {}

  private static final Logger log = LoggerFactory.getLogger(Settler.class);

  private final Services services;
  private final Loop loop;
  private final Listeners listeners;
  private final String worker;
  private final Queue<Unsettled> waiting = new ConcurrentLinkedQueue<>();
  private volatile boolean failing;

  Settler(Services services, Loop loop, Listeners listeners, String worker) {
    this.services = services;
    this.loop = loop;
    this.listeners = listeners;
    this.worker = worker;
  }

  void add(HeldJob job, Verdict verdict, long startedAt, long finishedAt) {
    waiting.add(new Unsettled(job, verdict, job.storeTime(startedAt), job.storeTime(finishedAt)));
    loop.wake();
  }

  /** Whether the last commit ran out of patience with the store. */
  boolean isFailing() {
    return failing;
  }

  /** Commits one batch, and passes on the jobs that the worker is done with. */
  long step(Consumer<List<HeldJob>> release) {
    List<Unsettled> batch = Committer.takeBatch(waiting, this::transition);
    if (batch.isEmpty()) {
      return Timers.NEVER;
    }
    List<Pending<Optional<StoredJob>>> settles =
        batch.stream().map(one -> new Pending<>(transition(one))).toList();
    try {
      services.committer().commit(settles);
    } catch (Error e) {
      // Dropped here, these jobs would stay running, and be renewed, for good.
      waiting.addAll(batch);
      throw e;
    }

    List<HeldJob> done = new ArrayList<>(batch.size());
    StoreException outage = null;
    for (int i = 0; i < batch.size(); i++) {
      Unsettled one = batch.get(i);
      try {
        report(one, settles.get(i).result());
      } catch (RuntimeException e) {
        if (e instanceof StoreException failure
            && failure.reason() != StoreException.Reason.BAD_VALUE) {
          outage = failure;
          waiting.add(one);
          continue;
        }
        log.error(
            "Cannot store the outcome of job {}; its lease will expire", one.job().stored.id(), e);
      }
      done.add(one.job());
    }
    release.accept(done);
    failing = outage != null;
    if (outage != null) {
      throw outage;
    }
    return Loop.AT_ONCE;
  }

  private Settle transition(Unsettled one) {
    HeldJob job = one.job();
    return new Settle(
        services.lifecycle(),
        job.stored,
        job.registration.options(),
        one.verdict(),
        worker,
        one.startedAt(),
        one.finishedAt());
  }

  private void report(Unsettled one, Optional<StoredJob> settled) {
    boolean handedBack =
        one.verdict() instanceof Verdict.HandedBack || one.verdict() instanceof Verdict.Gone;
    if (settled.isPresent() && (!handedBack || settled.get().stage().isFinished())) {
      listeners.tell(settled.get());
    } else if (!handedBack) {
      log.warn(
          "Job {} is no longer leased to this worker, so its outcome here does not count",
          one.job().stored.id());
    }
  }
}
