package io.duewheel.internal.worker;

import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import java.util.List;

/** What a claimer knows of the front of one lane's waiting shelf. Times are the store's. */
final class Front {
  static final int LEAST_DEPTH = 3;

  /** Commits land in a slightly different order from their stamps, so the cursor trails by this. */
  private static final long TRAIL_MICROS = 10_000;

  private static final long LONGEST_REST_MICROS = 128_000;

  final Lane lane;
  final Registration<?> registration;
  final long leaseMicros;

  /** The limits that its jobs count against. */
  List<Rule> limits = List.of();

  /** Whether its jobs may be claimed before a runner is free for them. */
  boolean prefetchable;

  /** How many positions to ask for. */
  int depth = LEAST_DEPTH;

  /** Where to start, past the dead index entries that SQL stores leave behind claimed jobs. */
  private Position cursor = Position.FIRST;

  private long heldUntil;
  private long rest;
  private long restsUntil;

  Front(Lane lane, Registration<?> registration, long leaseMicros) {
    this.lane = lane;
    this.registration = registration;
    this.leaseMicros = leaseMicros;
  }

  void follow(Rules rules) {
    limits = rules.over(lane).stream().filter(Rule::limits).toList();
    heldUntil = rules.heldUntil(lane);
    prefetchable =
        !lane.bulky()
            && limits.stream().allMatch(rule -> !rule.hasRate() || rule.pacing().isFast());
  }

  /** A sweep starts from the beginning, to find jobs that have landed behind the cursor. */
  Range range(boolean sweep) {
    Range range = lane.shelf(Stage.WAITING).first(depth);
    return sweep ? range : range.from(cursor);
  }

  /** Notes that no job waits before this position. */
  void clearUpTo(Position position, long now) {
    cursor = position.at() < now - TRAIL_MICROS ? position : Position.firstAt(now - TRAIL_MICROS);
  }

  /**
   * Leaves the lane alone for a while if its due jobs were all locked or gone, to let others run.
   */
  void claimed(int count, long now) {
    rest = count > 0 ? 0 : Math.min(LONGEST_REST_MICROS, Math.max(250, 2 * rest));
    restsUntil = count > 0 ? 0 : now + rest;
  }

  /** When a job at this position may be claimed. */
  long availableAt(Position position, long now) {
    // A rest that seems longer than any is one that the store's clock has jumped back over.
    return Math.max(
        Math.max(position.at(), heldUntil),
        restsUntil - now > LONGEST_REST_MICROS ? 0 : restsUntil);
  }
}
