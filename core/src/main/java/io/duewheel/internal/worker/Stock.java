package io.duewheel.internal.worker;

import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.lifecycle.Verdict;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The jobs that a worker holds, on their way from the claimer through the runners to the settler.
 */
final class Stock {
  /** How long a prefetched job may wait for a runner before other workers get the chance. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private static final int MOST_UNSETTLED_WEIGHT = 3 * Committer.MAX_BATCH;
  private static final int NOT_WAITING = Integer.MIN_VALUE;

  private final int concurrency;
  private final Timers timers;
  private final Loop claimer;
  private final Renewer renewer;
  private final Settler settler;
  private final Throttle throttle;
  private final AtomicBoolean permitFreed = new AtomicBoolean();
  private final Pace pace = new Pace();
  private final Quarantine quarantine = new Quarantine(this::makeReady);
  private final BlockingQueue<HeldJob> ready = new LinkedBlockingQueue<>();

  /** Jobs that are ready or running. */
  private final AtomicInteger busy = new AtomicInteger();

  private final AtomicInteger unsettledWeight = new AtomicInteger();
  private volatile int wakeClaimerAt = NOT_WAITING;
  private volatile boolean closing;

  Stock(
      int concurrency,
      Timers timers,
      Loop claimer,
      Renewer renewer,
      Settler settler,
      Throttle throttle) {
    this.concurrency = concurrency;
    this.timers = timers;
    this.claimer = claimer;
    this.renewer = renewer;
    this.settler = settler;
    this.throttle = throttle;
  }

  int idleRunners() {
    return concurrency - busy.get();
  }

  /** How many jobs to claim now. With 0, the claimer is woken once a claim is worth making. */
  int roomOrWait(long now, boolean needsIdleRunner) {
    int prefetch = pace.prefetch(now);
    int threshold = concurrency - 1 + (needsIdleRunner ? 0 : prefetch / 2);
    // Set before the counts are read, so that no change slips between the two.
    wakeClaimerAt = threshold;
    int held = busy.get();
    if (held > threshold || unsettledWeight.get() > MOST_UNSETTLED_WEIGHT) {
      return 0;
    }
    wakeClaimerAt = NOT_WAITING;
    return concurrency + prefetch - held;
  }

  void add(List<HeldJob> jobs, long claimNanos) {
    pace.claimed(jobs, claimNanos);
    renewer.hold(jobs);
    for (HeldJob job : jobs) {
      if (Quarantine.isSuspect(job)) {
        quarantine.add(job);
      } else {
        makeReady(job);
      }
    }
  }

  /** Hands back the prefetched jobs if they have stopped moving. Returns when to check again. */
  long handBackStale(long now) {
    HeldJob oldest = ready.peek();
    if (oldest == null) {
      return Timers.NEVER;
    }
    if (now - oldest.readyAt < PATIENCE_NANOS || idleRunners() >= 0) {
      return Math.max(oldest.readyAt + PATIENCE_NANOS, now + PATIENCE_NANOS / 4);
    }
    handBackReady(now);
    return Timers.NEVER;
  }

  /** Hands back every job that has not started. No job starts after this. */
  void close() {
    closing = true;
    quarantine.admitAll();
    handBackReady(timers.now());
  }

  /** Whether a job under a concurrency limit has ended since this was last asked. */
  boolean takePermitFreed() {
    return permitFreed.get() && permitFreed.getAndSet(false);
  }

  /** Whether a prefetched job may still start, as far as this worker has heard. */
  boolean allows(HeldJob job, long now) {
    return !closing && !throttle.isHeldHere(job.stored.lane(), now);
  }

  HeldJob awaitReady() throws InterruptedException {
    return ready.take();
  }

  /** Takes a runner's verdict. */
  void finish(HeldJob job, Verdict verdict, long startedAt, long finishedAt) {
    job.ended = true;
    if (!(verdict instanceof Verdict.HandedBack)) {
      pace.finished(finishedAt - startedAt);
    }
    unsettledWeight.addAndGet(job.weight);
    settler.add(job, verdict, startedAt, finishedAt);
    boolean freed = throttle.jobEnded(job) && !permitFreed.getAndSet(true);
    if (busy.decrementAndGet() == wakeClaimerAt || freed) {
      claimer.wake();
    }
    if (verdict instanceof Verdict.Snoozed snoozed && snoozed.wholeType()) {
      throttle.holdHere(job.stored.lane(), snoozed.delay());
    }
  }

  /** Lets go of jobs whose verdicts are stored, or whose leases are lost. */
  void release(List<HeldJob> jobs) {
    int weight = 0;
    for (HeldJob job : jobs) {
      weight += job.weight;
      renewer.letGo(job);
      if (Quarantine.isSuspect(job)) {
        quarantine.leave();
      }
    }
    if (unsettledWeight.getAndAdd(-weight) > MOST_UNSETTLED_WEIGHT) {
      claimer.wake();
    }
  }

  private void makeReady(HeldJob job) {
    job.readyAt = timers.now();
    busy.incrementAndGet();
    ready.add(job);
  }

  /** Hands back every job that is waiting for a runner. */
  void handBackReady(long now) {
    List<HeldJob> jobs = new ArrayList<>();
    ready.drainTo(jobs);
    jobs.forEach(job -> finish(job, Verdict.HANDED_BACK, now, now));
  }
}
