package io.duewheel.internal.worker;

import io.duewheel.Scope;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.Tokens;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.internal.limit.Usage;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Lane;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A worker's copy of the rules, and the permits that it holds, which it renews and gives back. */
final class Throttle implements Loop.Step {
  /** A permit stays this long after its job, in case the next claim can use it. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Services services;
  private final WorkerSettings settings;
  private final Timers timers;
  private final Loop loop;
  private final Renewer renewer;
  private final String workerId = Long.toHexString(Tokens.next());

  /**
   * Held from taking permits until their jobs count as in use, so that none is given back between.
   */
  private final ReentrantLock lock = new ReentrantLock();

  private final Map<Scope, Integer> permits = new HashMap<>();
  private final Map<Scope, Long> confirmedAt = new HashMap<>();
  private final Map<Scope, Long> heldHereUntil = new ConcurrentHashMap<>();
  private volatile Rules rules = Rules.NONE;
  private volatile Predicate<Lane> isCapped = lane -> false;
  private String revision = "";

  Throttle(Services services, WorkerSettings settings, Timers timers, Loop loop, Renewer renewer) {
    this.services = services;
    this.settings = settings;
    this.timers = timers;
    this.loop = loop;
    this.renewer = renewer;
  }

  Rules rules() {
    return rules;
  }

  String workerId() {
    return workerId;
  }

  int threads() {
    return settings.concurrency();
  }

  long permitLife() {
    return Micros.of(settings.lease());
  }

  /** Reads the rules again if a peek has shown a new revision, and says whether it did. */
  boolean follow(String seen) {
    if (seen.equals(revision)) {
      return false;
    }
    rules = services.committer().run(Rules::read);
    isCapped = capped().findAny().isPresent() ? cappedLanes(rules) : lane -> false;
    // Before the next claim, so that running jobs count against a new limit as soon as it is known.
    reconcile(0);
    revision = seen;
    heldHereUntil
        .keySet()
        .removeIf(
            scope ->
                rules.of(scope).heldUntil() > 0
                    || timers.now() > heldHereUntil.getOrDefault(scope, 0L));
    loop.wake();
    return true;
  }

  /** Holds a type in this worker at once, for the moment until the hold is in the store's rules. */
  void holdHere(Lane lane, Duration delay) {
    long until = timers.now() + 1000 * Math.min(Micros.of(delay), Micros.PER_SECOND);
    heldHereUntil.merge(typeOf(lane), until, Math::max);
  }

  boolean isHeldHere(Lane lane, long now) {
    return !heldHereUntil.isEmpty() && now < heldHereUntil.getOrDefault(typeOf(lane), 0L);
  }

  private static Scope typeOf(Lane lane) {
    return new Scope(lane.queue(), lane.type(), false);
  }

  /** How many jobs in the scope this worker is running or about to run. */
  int inUse(Rule rule) {
    return (int) renewer.held().filter(job -> !job.ended && rule.covers(job.stored.lane())).count();
  }

  /** Plans within the limits, records what the plan takes, and has it carried out. */
  <T> T withQuota(Function<Quota, T> planner, Consumer<T> claimer) {
    lock.lock();
    try {
      Map.Entry<T, Map<Scope, Integer>> planned =
          services
              .committer()
              .run(
                  draft -> {
                    Quota quota = new Quota(draft, this);
                    T plan = planner.apply(quota);
                    return Map.entry(plan, quota.record());
                  });
      planned.getValue().forEach(this::confirmed);
      claimer.accept(planned.getKey());
      return planned.getKey();
    } finally {
      lock.unlock();
    }
  }

  /** Notes that a job's handler is done. True if that may have freed a permit. */
  boolean jobEnded(HeldJob job) {
    boolean freed = isCapped.test(job.stored.lane());
    if (freed) {
      loop.wakeBy(timers.now() + LINGER_NANOS);
    }
    return freed;
  }

  @Override
  public long step() {
    return reconcile(LINGER_NANOS);
  }

  /** Brings the permits in line with the jobs in hand, and returns when that is next needed. */
  long reconcile(long linger) {
    lock.lock();
    try {
      long renewal = settings.lease().toNanos() / 3;
      long next = Timers.NEVER;
      for (Scope scope :
          Stream.concat(permits.keySet().stream(), capped().map(Rule::scope)).distinct().toList()) {
        Rule rule = rules.of(scope);
        int needed = rule.concurrency() == 0 ? 0 : Math.min(threads(), inUse(rule));
        int held = permits.getOrDefault(scope, 0);
        if (held > 0 || needed > 0) {
          long due = confirmedAt.getOrDefault(scope, 0L) + (held == needed ? renewal : linger);
          if (held == 0 || due <= timers.now()) {
            confirmed(scope, services.committer().run(draft -> hold(draft, scope, needed)));
            due = timers.now() + renewal;
          }
          next = Math.min(next, due);
        }
      }
      return next;
    } finally {
      lock.unlock();
    }
  }

  private int hold(Draft draft, Scope scope, int count) {
    Usage usage = Usage.read(draft, scope);
    usage.hold(workerId, count, permitLife(), draft.now());
    usage.writeIfChanged(draft, scope);
    return count;
  }

  private void confirmed(Scope scope, int count) {
    if (count == 0) {
      permits.remove(scope);
      confirmedAt.remove(scope);
    } else {
      permits.put(scope, count);
      confirmedAt.put(scope, timers.now());
      loop.wakeBy(timers.now() + LINGER_NANOS);
    }
  }

  /** Says which lanes are under a concurrency limit, and remembers it, since every job asks. */
  private static Predicate<Lane> cappedLanes(Rules rules) {
    Map<Lane, Boolean> known = new ConcurrentHashMap<>();
    return lane ->
        known.computeIfAbsent(
            lane, unused -> rules.over(lane).stream().anyMatch(rule -> rule.concurrency() > 0));
  }

  private Stream<Rule> capped() {
    return rules.all().stream().filter(rule -> rule.concurrency() > 0 && !rule.scope().perGroup());
  }
}
