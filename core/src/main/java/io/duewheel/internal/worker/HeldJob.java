package io.duewheel.internal.worker;

import io.duewheel.JobOptions;
import io.duewheel.internal.lifecycle.Details;
import io.duewheel.internal.lifecycle.Start;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A job from its claim until its verdict is stored. Times are those of {@link Timers#now()}. */
final class HeldJob {
  /** Why a handler is told to stop. */
  enum Stop {
    TIMEOUT,
    CANCEL,
    LEASE_LOST,
    SHUTDOWN
  }

  final Registration<?> registration;
  final Details details;
  final JobOptions options;
  final Duration lease;
  final long claimedAt;
  final int weight;

  /** Whether it must go through {@link Start}. */
  final boolean needsStart;

  /** The last version seen. A stale one only costs a conflict and a read. */
  volatile StoredJob stored;

  /** By this process's clock, the lease lasts at least until then. */
  volatile long leaseEnds;

  volatile long renewAt;
  volatile long readyAt;
  volatile long timesOutAt;

  /** Whether its handler has returned, or will never start. */
  volatile boolean ended;

  /** Whether its handler is known never to return. */
  volatile boolean abandoned;

  private final long storeTimeAtClaim;
  private volatile @Nullable Stop stop;
  private @Nullable Thread runner;

  HeldJob(
      StoredJob stored,
      Registration<?> registration,
      WorkerSettings settings,
      Rules rules,
      long storeTime,
      long askedAt,
      long claimedAt) {
    this.stored = stored;
    this.registration = registration;
    this.details = Details.of(stored);
    this.options = details.options(registration.options());
    this.needsStart = Start.isNeeded(details, stored.lane(), rules);
    this.lease = settings.leaseFor(options);
    this.storeTimeAtClaim = storeTime;
    this.claimedAt = claimedAt;
    this.weight = stored.lane().weight();
    this.leaseEnds = askedAt + TimeUnit.MICROSECONDS.toNanos(stored.at() - storeTime);
  }

  /** The store's time, or a little earlier. */
  long storeTime(long now) {
    return storeTimeAtClaim + (now - claimedAt) / 1000;
  }

  int attempt() {
    return details.spent() + 1;
  }

  int maxAttempts() {
    return options.orDefault(JobOptions::maxAttempts);
  }

  @Nullable Stop stopReason() {
    return stop;
  }

  /** Takes in a version that someone else wrote under the same lease. */
  void refresh(StoredJob current) {
    stored = current;
    if (Details.of(current).isCancelling()) {
      stop(Stop.CANCEL);
    }
  }

  /**
   * Keeps the handler from starting, or interrupts it and returns true. The first reason stands.
   */
  synchronized boolean stop(Stop reason) {
    if (stop != null) {
      return false;
    }
    stop = reason;
    if (runner != null) {
      runner.interrupt();
    }
    return runner != null;
  }

  /** Ties the job to the current thread, unless it has been stopped. */
  synchronized boolean enter() {
    runner = stop == null ? Thread.currentThread() : null;
    return runner != null;
  }

  /** Unties it, so that no interrupt meant for it reaches the thread's next job. */
  synchronized @Nullable Stop leave() {
    runner = null;
    Thread.interrupted();
    return stop;
  }
}
