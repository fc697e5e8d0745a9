package io.duewheel.internal.worker;

import io.duewheel.Scope;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Usage;
import java.util.HashMap;
import java.util.Map;

/** What the limits allow one claim, worked out in the draft that will record what it took. */
final class Quota {
  /** How soon a worker asks again for permits that other workers hold. */
  private static final long PERMIT_POLL_MICROS = 100_000;

  private final class Account {
    final Rule rule;
    final Usage usage;
    final int inUse;
    final int starts;
    final int places;
    int taken;

    Account(Rule rule) {
      this.rule = rule;
      usage = Usage.read(draft, rule.scope());
      starts =
          rule.hasRate() ? usage.startsAvailable(rule.pacing(), draft.now()) : Integer.MAX_VALUE;
      inUse = rule.concurrency() > 0 ? throttle.inUse(rule) : 0;
      int permits =
          rule.concurrency() > 0
              ? usage.permitsFor(throttle.workerId(), rule.concurrency(), draft.now())
              : Integer.MAX_VALUE;
      // With a permit for every thread, prefetched jobs cannot go over the limit.
      places = permits >= throttle.threads() ? Integer.MAX_VALUE : permits - inUse;
    }

    int room() {
      return Math.min(starts, places) - taken;
    }

    long reopensAt() {
      long byRate =
          taken < starts
              ? 0
              : rule.pacing().nextAt(usage.spentAfter(rule.pacing(), draft.now(), taken));
      return Math.max(byRate, taken < places ? 0 : draft.now() + PERMIT_POLL_MICROS);
    }

    int record() {
      if (rule.hasRate() && taken > 0) {
        usage.spendStarts(rule.pacing(), draft.now(), taken);
      }
      int permits = rule.concurrency() > 0 ? Math.min(throttle.threads(), inUse + taken) : 0;
      if (permits == 0 && places <= 0) {
        usage.await(throttle.workerId(), draft.now());
      } else {
        usage.hold(throttle.workerId(), permits, throttle.permitLife(), draft.now());
      }
      usage.writeIfChanged(draft, rule.scope());
      return permits;
    }
  }

  private final Draft draft;
  private final Throttle throttle;
  private final Map<Scope, Account> accounts = new HashMap<>();

  Quota(Draft draft, Throttle throttle) {
    this.draft = draft;
    this.throttle = throttle;
  }

  /** Says that this lane will be asked about, so that one read serves all lanes. */
  void expect(Front front) {
    front.limits.forEach(rule -> draft.expectRecord(Usage.name(rule.scope())));
  }

  /** How many more of the lane's jobs may be taken. */
  int room(Front front) {
    int room = Integer.MAX_VALUE;
    for (Rule rule : front.limits) {
      room = Math.min(room, account(rule).room());
    }
    return room;
  }

  void take(Front front, int count) {
    for (Rule rule : front.limits) {
      account(rule).taken += count;
    }
  }

  /** When to ask again about a lane that has no room. */
  long reopensAt(Front front) {
    return front.limits.stream().mapToLong(rule -> account(rule).reopensAt()).max().orElse(0);
  }

  /** Writes what was taken, and returns the permits that the worker then holds in each scope. */
  Map<Scope, Integer> record() {
    Map<Scope, Integer> permits = new HashMap<>();
    accounts.forEach((scope, account) -> permits.put(scope, account.record()));
    return permits;
  }

  private Account account(Rule rule) {
    return accounts.computeIfAbsent(rule.scope(), scope -> new Account(rule));
  }
}
