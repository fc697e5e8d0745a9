package io.duewheel.internal.query;

import static java.util.Objects.requireNonNull;

import io.duewheel.JobState;
import io.duewheel.QueueStats;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Range;
import io.duewheel.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Counts each queue's jobs by state, within a fixed budget of index entries. */
public final class Counting {
  private static final int FIRST_CAP = 1000;

  /** What the shelves that fill the first cap share between them. */
  private static final int BUDGET = 1_000_000;

  private final Store store;
  private final Shelves shelves;

  public Counting(Store store, Shelves shelves) {
    this.store = store;
    this.shelves = shelves;
  }

  public List<QueueStats> queues(Rules rules) {
    long now = shelves.now();
    List<Lane> lanes = shelves.lanes();
    List<Range> ranges = new ArrayList<>();
    List<JobState> states = new ArrayList<>();
    for (Lane lane : lanes) {
      for (JobState state : JobState.values()) {
        for (Range range : StateRanges.of(lane, state, now)) {
          ranges.add(range.limit(FIRST_CAP));
          states.add(state);
        }
      }
    }
    List<Long> counts = new ArrayList<>(store.count(ranges));
    countFurther(ranges, counts);
    Peek oldest =
        shelves.peek(
            lanes.stream().map(lane -> StateRanges.main(lane, JobState.READY, now)).toList());

    Map<String, Totals> queues = new TreeMap<>();
    for (int i = 0; i < ranges.size(); i++) {
      Totals totals =
          queues.computeIfAbsent(ranges.get(i).shelf().lane().queue(), queue -> new Totals());
      JobState state = states.get(i);
      totals.counts.merge(state, counts.get(i), Long::sum);
      if (counts.get(i) == ranges.get(i).limit()) {
        totals.lowerBounds.add(state);
      }
    }
    for (int i = 0; i < lanes.size(); i++) {
      Totals totals = requireNonNull(queues.get(lanes.get(i).queue()));
      oldest
          .positions()
          .get(i)
          .forEach(ready -> totals.oldestAge = Math.max(totals.oldestAge, now - ready.at()));
    }
    for (Rule rule : rules.all()) {
      if (rule.paused() && rule.scope().type() == null) {
        queues.computeIfAbsent(requireNonNull(rule.scope().queue()), queue -> new Totals()).paused =
            true;
      }
    }
    return queues.entrySet().stream()
        .map(queue -> queue.getValue().toStats(queue.getKey()))
        .toList();
  }

  private void countFurther(List<Range> ranges, List<Long> counts) {
    List<Integer> capped =
        IntStream.range(0, ranges.size()).filter(i -> counts.get(i) == FIRST_CAP).boxed().toList();
    if (!capped.isEmpty()) {
      // One past a round number, so that a count of just that number is known to be exact.
      int cap = Math.max(FIRST_CAP, BUDGET / capped.size()) + 1;
      capped.forEach(i -> ranges.set(i, ranges.get(i).limit(cap)));
      Iterator<Long> further = store.count(capped.stream().map(ranges::get).toList()).iterator();
      capped.forEach(i -> counts.set(i, further.next()));
    }
  }

  private static final class Totals {
    final Map<JobState, Long> counts = new EnumMap<>(JobState.class);
    final Set<JobState> lowerBounds = EnumSet.noneOf(JobState.class);
    long oldestAge = -1;
    boolean paused;

    Totals() {
      Arrays.stream(JobState.values()).forEach(state -> counts.put(state, 0L));
    }

    QueueStats toStats(String queue) {
      return new QueueStats(
          queue,
          Collections.unmodifiableMap(counts),
          Collections.unmodifiableSet(lowerBounds),
          oldestAge < 0 ? null : Micros.toDuration(oldestAge),
          paused);
    }
  }
}
