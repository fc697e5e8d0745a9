package io.duewheel.internal.worker;

import io.duewheel.JobOptions;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.ErrorText;
import io.duewheel.internal.commit.SharedCommits;
import io.duewheel.internal.lifecycle.Start;
import io.duewheel.internal.lifecycle.Verdict;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that calls handlers, a job at a time, and times them out. */
final class Runner implements Runnable {
  private static final Logger log = LoggerFactory.getLogger(Runner.class);

  private final Services services;
  private final Timers timers;
  private final Stock stock;
  private final SharedCommits starts;
  private final String worker;
  private final Timers.Alarm timeout;
  private volatile @Nullable HeldJob current;
  private volatile boolean dismissed;

  Runner(Services services, Timers timers, Stock stock, SharedCommits starts, String worker) {
    this.services = services;
    this.timers = timers;
    this.stock = stock;
    this.starts = starts;
    this.worker = worker;
    this.timeout = timers.alarm(this::checkTimeout);
  }

  @Override
  public void run() {
    while (!dismissed) {
      try {
        run(stock.awaitReady());
      } catch (InterruptedException e) {
        log.trace("Woken to see whether the worker has shut down", e);
      } catch (RuntimeException | Error e) {
        // The claimer counts on this thread, so it must outlive even a lack of memory.
        log.error("Cannot run a job; it has been handed back", e);
      }
    }
  }

  /** The job whose handler is running, if any. */
  @Nullable HeldJob current() {
    return current;
  }

  void giveUpOnHandler() {
    HeldJob job = current;
    if (job != null) {
      job.abandoned = true;
    }
  }

  /** Ends the loop at its next interrupt. */
  void dismiss() {
    dismissed = true;
  }

  private void run(HeldJob job) {
    long startedAt = timers.now();
    Verdict verdict = Verdict.HANDED_BACK;
    try {
      if (mayStart(job, startedAt)) {
        verdict = job.needsStart ? startAndHandle(job) : handle(job);
      }
    } finally {
      stock.finish(job, verdict, startedAt, timers.now());
    }
  }

  private boolean mayStart(HeldJob job, long now) {
    return stock.allows(job, now)
        && now < job.leaseEnds
        && !job.details.hasExpired(job.storeTime(now));
  }

  private Verdict startAndHandle(HeldJob job) {
    Optional<StoredJob> started;
    try {
      started =
          starts.run(
              new Start(services.lifecycle(), job.stored, job.registration.options(), worker));
    } catch (RuntimeException e) {
      log.debug("Cannot record the start of job {}; handing it back", job.stored.id(), e);
      return Verdict.HANDED_BACK;
    }
    if (started.isEmpty()) {
      return Verdict.GONE;
    }
    job.refresh(started.get());
    return mayStart(job, timers.now()) ? handle(job) : Verdict.HANDED_BACK;
  }

  private Verdict handle(HeldJob job) {
    if (!job.enter()) {
      return Verdict.HANDED_BACK;
    }
    Duration limit = job.options.orDefault(JobOptions::timeout);
    job.timesOutAt = timers.now() + limit.toNanos();
    current = job;
    timeout.ringBy(job.timesOutAt);
    Verdict verdict = JobInHand.handle(job, job.registration, services);
    HeldJob.Stop stop = job.leave();
    current = null;

    // A handler that swallows its interrupt returns with the work undone, so that is no success.
    if (stop == HeldJob.Stop.TIMEOUT) {
      String where = verdict instanceof Verdict.Failed failed ? "\n" + failed.error() : "";
      return new Verdict.Failed(
          ErrorText.cut("timed out after " + limit.toMillis() + " ms" + where), false);
    }
    return stop == HeldJob.Stop.SHUTDOWN || stop == HeldJob.Stop.LEASE_LOST
        ? Verdict.HANDED_BACK
        : verdict;
  }

  private void checkTimeout() {
    HeldJob job = current;
    if (job != null && timers.now() >= job.timesOutAt) {
      job.stop(HeldJob.Stop.TIMEOUT);
    } else if (job != null) {
      timeout.ringBy(job.timesOutAt);
    }
  }
}
