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
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import io.duewheel.store.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the runners supplied: looks at the lanes that it handles, and claims what it has room for.
 */
final class Claimer implements Loop.Step, Watch.Listener {
  private static final Comparator<StoredJob> CLAIM_ORDER =
      Comparator.<StoredJob>comparingInt(job -> -job.lane().priority())
          .thenComparing(ClaimPlan::position);

  /** How often a worker with no room still checks for new rules. */
  private static final long BUSY_CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Services services;
  private final WorkerSettings settings;
  private final Timers timers;
  private final Loop loop;
  private final Stock stock;
  private final Throttle throttle;
  private final Runnable onRevision;
  private final LookTiming timing = new LookTiming();
  private final Map<Lane, Front> frontsByLane = new HashMap<>();
  private List<Lane> lanes = List.of();
  private List<Front> fronts = List.of();
  private volatile @Nullable Watch watch;
  private volatile boolean hinted;
  private long nextLook = Loop.AT_ONCE;
  private boolean needsIdleRunner;
  private long lastPeek;

  Claimer(
      Services services,
      WorkerSettings settings,
      Timers timers,
      Loop loop,
      Stock stock,
      Throttle throttle,
      Runnable onRevision) {
    this.services = services;
    this.settings = settings;
    this.timers = timers;
    this.loop = loop;
    this.stock = stock;
    this.throttle = throttle;
    this.onRevision = onRevision;
  }

  void start(Consumer<List<String>> chores) {
    services.hints().add(this, chores);
    watch = services.store().watch(this);
    loop.start(this);
  }

  void stop() throws InterruptedException {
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
    if (stock.takePermitFreed()) {
      nextLook = Loop.AT_ONCE;
    }
    if (!hinted && now < nextLook) {
      return Math.min(nextLook, nextCheck);
    }
    int room = stock.roomOrWait(now, needsIdleRunner && !hinted);
    if (room == 0) {
      if (now - lastPeek >= BUSY_CHECK_NANOS) {
        peek(List.of());
      }
      return Math.min(nextCheck, lastPeek + BUSY_CHECK_NANOS);
    }
    hinted = false;
    nextLook = Loop.AT_ONCE;
    look(now, room);
    return Loop.AT_ONCE;
  }

  private void look(long began, int room) {
    boolean sweep = timing.shouldSweep(began);
    Peek peek = peek(fronts.stream().map(front -> front.range(sweep)).toList());
    if (peek == null) {
      return;
    }
    long peeked = lastPeek;
    timing.looked(sweep, began, peeked);

    boolean nothingWaits = peek.positions().stream().allMatch(List::isEmpty);
    needsIdleRunner = false;
    if (nothingWaits) {
      fronts.forEach(front -> front.clearUpTo(Position.LAST, peek.now()));
    }
    long nextDue = nothingWaits ? Long.MAX_VALUE : planAndClaim(peek, room, began);
    Watch hints = watch;
    long poll = timing.nextLook(peeked, hints != null && hints.isConnected());
    nextLook =
        peeked + Math.min(poll - peeked, TimeUnit.MICROSECONDS.toNanos(nextDue - peek.now()));
  }

  /** Returns the store's time at which a job that is left may be claimed. */
  private long planAndClaim(Peek peek, int room, long lookBegan) {
    int idle = stock.idleRunners();
    ClaimPlan plan =
        throttle.withQuota(
            quota -> new ClaimPlan(fronts, peek, quota, idle, room),
            planned -> {
              List<Take> takes = planned.takes();
              needsIdleRunner = takes.isEmpty() && planned.nextAt() <= peek.now();
              if (!takes.isEmpty()) {
                planned.learn(claim(takes, lookBegan));
                timing.foundJobs(lastPeek);
              }
            });
    return plan.nextAt();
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
      held.add(
          new HeldJob(job, registration, settings, throttle.rules(), claim.now(), asked, answered));
    }
    stock.add(held, answered - lookBegan);
    return jobs;
  }

  /** Peeks, and returns null if the lanes or the rules have changed, and with them the fronts. */
  @SuppressWarnings("ReferenceEquality") // The list is replaced when, and only when, it changes.
  private @Nullable Peek peek(List<Range> ranges) {
    Peek peek = services.shelves().peek(ranges);
    lastPeek = timers.now();
    boolean revised = throttle.follow(peek.revision());
    if (revised) {
      stock.handBackReady(lastPeek);
      onRevision.run();
    }
    if (!revised && services.shelves().lanes() == lanes) {
      return peek;
    }
    lanes = services.shelves().lanes();
    for (Lane lane : lanes) {
      Registration<?> registration = settings.handlers().find(lane);
      if (registration != null) {
        long lease = Micros.of(settings.leaseFor(registration.options()));
        frontsByLane
            .computeIfAbsent(lane, unused -> new Front(lane, registration, lease))
            .follow(throttle.rules());
      }
    }
    fronts =
        frontsByLane.values().stream()
            .filter(front -> !throttle.rules().isPaused(front.lane))
            .toList();
    return null;
  }
}
