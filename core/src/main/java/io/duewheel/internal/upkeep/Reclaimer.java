package io.duewheel.internal.upkeep;

import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.lifecycle.Crashes;
import io.duewheel.internal.query.Entries;
import io.duewheel.internal.query.Shelves;
import io.duewheel.internal.query.Walk;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes back expired leases, but only after seeing the store accept a write and then stay up for a
 * grace period. After an outage, the workers that hold those leases so get time to renew them.
 *
 * <p>It looks one grace period ahead, where a lease that is being renewed never comes, so in the
 * usual case the wait costs nothing.
 */
public final class Reclaimer implements Loop.Step {
  private static final Logger log = LoggerFactory.getLogger(Reclaimer.class);
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final long NOT_SEEN = -1;
  private static final int LOOKS_PER_FULL_LOOK = 30;

  private final Services services;
  private final Timers timers;
  private final Consumer<StoredJob> reclaimed;
  private final long grace;
  private final long interval;
  private long writableAt = NOT_SEEN;
  private long clearUntil;
  private int looks;

  public Reclaimer(
      Services services, Timers timers, Duration lease, Consumer<StoredJob> reclaimed) {
    this.services = services;
    this.timers = timers;
    this.reclaimed = reclaimed;
    this.grace = Math.max(SECOND, Math.min(2 * SECOND, lease.toNanos() / 3));
    this.interval = Math.max(SECOND / 2, Math.min(5 * SECOND, lease.toNanos() / 3));
  }

  @Override
  public long step() {
    // Forgotten first, so that an error anywhere below starts the grace period anew.
    long since = writableAt;
    writableAt = NOT_SEEN;
    if (since != NOT_SEEN && timers.now() < since + grace) {
      writableAt = since;
      return since + grace;
    }
    long untilExpiry = nanosUntilFirstExpiry();
    if (untilExpiry > grace + interval) {
      return timers.now() + interval;
    }
    boolean upThroughout = since != NOT_SEEN && timers.now() < since + 2 * grace;
    if (untilExpiry <= 0 && upThroughout) {
      int count = reclaimExpired(services, reclaimed);
      log.info("Reclaimed {} jobs whose leases expired", count);
      return Loop.AT_ONCE;
    }
    if (untilExpiry > grace) {
      return timers.now() + untilExpiry - grace;
    }
    services.committer().run(Reclaimer::writeSomething);
    writableAt = timers.now();
    return writableAt + grace;
  }

  /** Takes back every expired lease, and returns how many. */
  public static int reclaimExpired(Services services, Consumer<StoredJob> reclaimed) {
    Shelves shelves = services.shelves();
    long now = shelves.now();
    Entries expired =
        new Walk(
            shelves, running(shelves).map(range -> range.until(now)).toList(), Committer.MAX_BATCH);
    int count = 0;
    while (expired.next() != null) {
      List<Transition<Optional<StoredJob>>> batch = new ArrayList<>();
      for (Entries.Entry entry : expired.take(Committer.MAX_BATCH)) {
        batch.add(entry.sized(draft -> Crashes.reclaim(services.lifecycle(), draft, entry.id())));
      }
      List<StoredJob> jobs =
          services.committer().runAll(batch).stream().flatMap(Optional::stream).toList();
      jobs.forEach(reclaimed);
      count += jobs.size();
    }
    return count;
  }

  private long nanosUntilFirstExpiry() {
    Shelves shelves = services.shelves();
    // New leases end in the future, so what was clear stays clear, unless the store's clock jumps.
    Position from = Position.firstAt(looks++ % LOOKS_PER_FULL_LOOK == 0 ? 0 : clearUntil);
    List<Lane> lanes = shelves.lanes();
    Peek peek = shelves.peek(running(shelves).map(range -> range.from(from)).toList());
    if (!lanes.equals(shelves.lanes())) {
      looks = 0;
      return nanosUntilFirstExpiry();
    }
    long first =
        peek.positions().stream()
            .flatMap(List::stream)
            .mapToLong(Position::at)
            .min()
            .orElse(Long.MAX_VALUE);
    clearUntil = Math.min(first, peek.now() - 10 * Micros.PER_SECOND);
    return TimeUnit.MICROSECONDS.toNanos(first - peek.now());
  }

  private static Stream<Range> running(Shelves shelves) {
    return shelves.lanes().stream().map(lane -> lane.shelf(Stage.RUNNING).first(1));
  }

  private static long writeSomething(Draft draft) {
    draft.write("writable", Long.toString(draft.now()), Commit.RecordWrite.NEVER);
    return draft.now();
  }
}
