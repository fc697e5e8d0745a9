package io.duewheel.internal.worker;

import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.Tokens;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Chunks;
import io.duewheel.store.Renewal;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews the leases of held jobs, and learns from that which were cancelled or lost. */
final class Renewer implements Loop.Step {
  private static final Logger log = LoggerFactory.getLogger(Renewer.class);
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** Renewing each second lets a cancel reach its handler soon. Past this many jobs, it slows. */
  private static final int RENEWALS_PER_SECOND = 2000;

  /** Jobs that are read again may be bulky. */
  private static final int READ_AT_A_TIME = 32;

  private final Store store;
  private final Timers timers;
  private final Loop loop;
  private final Set<HeldJob> held = ConcurrentHashMap.newKeySet();
  private boolean connected;

  Renewer(Store store, Timers timers, Loop loop) {
    this.store = store;
    this.timers = timers;
    this.loop = loop;
  }

  void hold(List<HeldJob> jobs) {
    long earliest = Timers.NEVER;
    for (HeldJob job : jobs) {
      // The claim gave the lease of the job's type, which may be shorter than its own.
      job.renewAt =
          job.claimedAt
              + Math.min(period(job.lease.toNanos()), (job.leaseEnds - job.claimedAt) / 3);
      earliest = Math.min(earliest, job.renewAt);
      held.add(job);
    }
    loop.wakeBy(earliest);
  }

  void letGo(HeldJob job) {
    held.remove(job);
  }

  Stream<HeldJob> held() {
    return held.stream();
  }

  int heldCount() {
    return held.size();
  }

  @Override
  public long step() {
    if (!connected) {
      // Takes the connection now, before handlers can use up a pool that they share with us.
      store.renew(List.of(), 0, 0);
      connected = true;
    }
    long now = timers.now();
    if (earliestRenewal() <= now) {
      // Those nearly due come along, so that jobs claimed at different times share a call.
      Map<Duration, List<HeldJob>> byLease =
          held.stream()
              .filter(job -> job.renewAt <= now + period(job.lease.toNanos()) / 2)
              .collect(Collectors.groupingBy(job -> job.lease));
      byLease.forEach(
          (lease, jobs) ->
              Chunks.of(jobs, Committer.MAX_BATCH).forEach(chunk -> renew(chunk, lease)));
    }
    return earliestRenewal();
  }

  private long earliestRenewal() {
    return held.stream().mapToLong(job -> job.renewAt).min().orElse(Timers.NEVER);
  }

  private void renew(List<HeldJob> jobs, Duration lease) {
    List<StoredJob> sent = jobs.stream().map(job -> job.stored).toList();
    long version = Tokens.next();
    long asked = timers.now();
    Renewal renewal = store.renew(sent, Micros.of(lease), version);
    List<HeldJob> changed = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      HeldJob job = jobs.get(i);
      StoredJob stored = sent.get(i);
      if (renewal.jobs().contains(stored.id())) {
        job.stored = stored.leased(stored.lease(), version, renewal.until());
        job.leaseEnds = asked + lease.toNanos();
        job.renewAt = asked + period(lease.toNanos());
      } else if (held.contains(job)) {
        changed.add(job);
      }
    }
    Chunks.of(changed, READ_AT_A_TIME).forEach(this::readAgain);
  }

  private void readAgain(List<HeldJob> jobs) {
    Map<UUID, StoredJob> found = store.readHeld(jobs.stream().map(job -> job.stored.id()).toList());
    for (HeldJob job : jobs) {
      StoredJob current = found.get(job.stored.id());
      if (current != null && current.lease() == job.stored.lease()) {
        job.refresh(current);
        job.renewAt = timers.now() + RETRY_NANOS;
      } else {
        job.renewAt = Timers.NEVER;
        if (job.stop(HeldJob.Stop.LEASE_LOST)) {
          log.warn("Job {} lost its lease; interrupting its handler", job.stored.id());
        }
      }
    }
  }

  private long period(long leaseNanos) {
    return Math.min(leaseNanos / 3, SECOND * (1 + held.size() / RENEWALS_PER_SECOND));
  }
}
