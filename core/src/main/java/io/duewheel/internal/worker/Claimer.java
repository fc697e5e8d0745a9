package io.duewheel.internal.worker;

import static java.util.Objects.requireNonNull;

import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.Tokens;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Claim;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import io.duewheel.store.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the runners supplied: looks at the lanes that it handles, and claims what it has room for.
 */
final class Claimer implements Loop.Step, Watch.Listener {
  private static final Comparator<StoredJob> CLAIM_ORDER =
      Comparator.<StoredJob>comparingInt(job -> -job.lane().priority())
          .thenComparing(ClaimPlan::position);

  private final Services services;
  private final WorkerSettings settings;
  private final Timers timers;
  private final Loop loop;
  private final Stock stock;
  private final LookTiming timing = new LookTiming();
  private final Map<Lane, Front> frontsByLane = new HashMap<>();
  private List<Lane> lanes = List.of();
  private List<Front> fronts = List.of();
  private volatile @Nullable Watch watch;
  private volatile boolean hinted;
  private long nextLook = Loop.AT_ONCE;
  private boolean needsIdleRunner;

  Claimer(Services services, WorkerSettings settings, Timers timers, Loop loop, Stock stock) {
    this.services = services;
    this.settings = settings;
    this.timers = timers;
    this.loop = loop;
    this.stock = stock;
  }

  void start() {
    services.hints().add(this);
    watch = services.store().watch(this);
    loop.start(this);
  }

  void stop() throws InterruptedException {
    services.hints().remove(this);
    Watch open = watch;
    if (open != null) {
      open.close();
    }
    Loop.stop(loop);
  }

  @Override
  public void jobWaiting(@Nullable Lane lane) {
    if (!hinted && (lane == null || settings.handlers().find(lane) != null)) {
      hinted = true;
      loop.wake();
    }
  }

  @Override
  public long step() {
    long now = timers.now();
    long nextCheck = stock.handBackStale(now);
    if (!hinted && now < nextLook) {
      return Math.min(nextLook, nextCheck);
    }
    int room = stock.roomOrWait(now, needsIdleRunner && !hinted);
    if (room == 0) {
      return nextCheck;
    }
    hinted = false;
    nextLook = Loop.AT_ONCE;
    look(now, room);
    return Loop.AT_ONCE;
  }

  private void look(long began, int room) {
    boolean sweep = timing.shouldSweep(began);
    Peek peek = services.shelves().peek(fronts.stream().map(front -> front.range(sweep)).toList());
    long peeked = timers.now();
    if (adoptNewLanes()) {
      return;
    }
    timing.looked(sweep, began, peeked);

    ClaimPlan plan = new ClaimPlan(fronts, peek, stock.idleRunners(), room);
    List<Take> takes = plan.takes();
    needsIdleRunner = takes.isEmpty() && plan.nextAt() <= peek.now();
    if (!takes.isEmpty()) {
      plan.learn(claim(takes, began));
      timing.foundJobs(peeked);
    }
    Watch hints = watch;
    long poll = timing.nextLook(peeked, hints != null && hints.isConnected());
    nextLook =
        peeked + Math.min(poll - peeked, TimeUnit.MICROSECONDS.toNanos(plan.nextAt() - peek.now()));
  }

  private List<StoredJob> claim(List<Take> takes, long lookBegan) {
    long asked = timers.now();
    Claim claim = services.store().claim(takes, Tokens.next());
    long answered = timers.now();
    List<StoredJob> jobs = new ArrayList<>(claim.jobs());
    jobs.sort(CLAIM_ORDER);
    List<HeldJob> held = new ArrayList<>(jobs.size());
    for (StoredJob job : jobs) {
      Registration<?> registration = requireNonNull(frontsByLane.get(job.lane())).registration;
      held.add(new HeldJob(job, registration, settings, claim.now(), asked, answered));
    }
    stock.add(held, answered - lookBegan);
    return jobs;
  }

  @SuppressWarnings("ReferenceEquality") // The list is replaced when, and only when, it changes.
  private boolean adoptNewLanes() {
    List<Lane> current = services.shelves().lanes();
    if (current == lanes) {
      return false;
    }
    lanes = current;
    for (Lane lane : current) {
      Registration<?> registration = settings.handlers().find(lane);
      if (registration != null) {
        long lease = Micros.of(settings.leaseFor(registration.options()));
        frontsByLane.putIfAbsent(lane, new Front(lane, registration, lease));
      }
    }
    fronts = List.copyOf(frontsByLane.values());
    return true;
  }
}
