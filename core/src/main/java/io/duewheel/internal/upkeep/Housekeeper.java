package io.duewheel.internal.upkeep;

import io.duewheel.Retention;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.lifecycle.Lifecycle;
import io.duewheel.internal.query.Entries;
import io.duewheel.internal.query.Shelves;
import io.duewheel.internal.query.Walk;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Lane;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Drops the history that retention no longer covers. */
public final class Housekeeper implements Loop.Step {
  private record Policy(Retention retention, long now) {}

  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** For a retention of hours or more with no cap, where a few seconds make no difference. */
  private static final long LAX_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Services services;
  private final Timers timers;
  private final BooleanSupplier stopped;

  public Housekeeper(Services services, Timers timers, BooleanSupplier stopped) {
    this.services = services;
    this.timers = timers;
    this.stopped = stopped;
  }

  @Override
  public long step() {
    Policy policy =
        services
            .committer()
            .run(draft -> new Policy(services.retention().read(draft), draft.now()));
    apply(policy);
    Retention retention = policy.retention();
    boolean lax = retention.newestPerQueue() == null && retention.keepFor().toHours() > 0;
    return timers.now() + (lax ? LAX_INTERVAL_NANOS : INTERVAL_NANOS);
  }

  private boolean mayGoOn() {
    return !stopped.getAsBoolean() && !Chores.isLinking(services.store());
  }

  private void apply(Policy policy) {
    Shelves shelves = services.shelves();
    List<Lane> lanes = shelves.lanes().isEmpty() ? shelves.freshLanes() : shelves.lanes();
    long cutOff = policy.now() - Micros.of(policy.retention().keepFor());
    Entries old =
        new Walk(
            shelves,
            history(lanes).map(range -> range.until(cutOff)).toList(),
            Committer.MAX_BATCH);
    while (old.next() != null && mayGoOn()) {
      drop(old.take(Committer.MAX_BATCH));
    }
    Integer most = policy.retention().newestPerQueue();
    if (most != null) {
      overfullQueues(lanes, most)
          .forEach(
              queue ->
                  dropAllBut(
                      most, history(lanes).filter(range -> queueOf(range).equals(queue)).toList()));
    }
  }

  private Stream<String> overfullQueues(List<Lane> lanes, int most) {
    List<Range> ranges = history(lanes).map(range -> range.limit(most + 1)).toList();
    Iterator<Long> counts = services.store().count(ranges).iterator();
    Map<String, Long> totals = new HashMap<>();
    ranges.forEach(range -> totals.merge(queueOf(range), counts.next(), Long::sum));
    return totals.entrySet().stream()
        .filter(total -> total.getValue() > most)
        .map(Map.Entry::getKey);
  }

  private void dropAllBut(int most, List<Range> queue) {
    Entries oldest = new Walk(services.shelves(), queue, Committer.MAX_BATCH);
    List<Range> all = queue.stream().map(range -> range.limit(most + Committer.MAX_BATCH)).toList();
    while (oldest.next() != null && mayGoOn()) {
      // Counted after the entries are picked, so that two workers at this never drop too many.
      List<Entries.Entry> entries = oldest.take(Committer.MAX_BATCH);
      long excess = services.store().count(all).stream().mapToLong(Long::longValue).sum() - most;
      drop(entries.subList(0, (int) Math.max(0, Math.min(excess, entries.size()))));
      if (excess <= entries.size()) {
        return;
      }
    }
  }

  private void drop(List<Entries.Entry> entries) {
    services
        .committer()
        .runAll(
            entries.stream().map(entry -> entry.sized(draft -> drop(draft, entry.id()))).toList());
  }

  private static boolean drop(Draft draft, UUID id) {
    StoredJob job = draft.job(id);
    // A new dependent may have come to need it since it was picked.
    boolean droppable = job != null && job.stage().isHistory();
    if (job != null && droppable) {
      Lifecycle.remove(draft, job, false);
    }
    return droppable;
  }

  private static Stream<Range> history(List<Lane> lanes) {
    return lanes.stream()
        .flatMap(
            lane ->
                Stream.of(Stage.SUCCEEDED, Stage.CANCELLED)
                    .map(stage -> lane.shelf(stage).first(1)));
  }

  private static String queueOf(Range range) {
    return range.shelf().lane().queue();
  }
}
