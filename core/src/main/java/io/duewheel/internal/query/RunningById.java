package io.duewheel.internal.query;

import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Running jobs in order of id. Their places on the shelf move with each renewal, so paging by those
 * would meet a job again and again; and there are only as many as workers can hold.
 */
final class RunningById implements Entries {
  private static final int MOST_PER_LANE = 100_000;

  private final Queue<Entry> entries = new PriorityQueue<>(Comparator.comparing(Entry::position));

  RunningById(Shelves shelves, List<Range> ranges, Position from) {
    Peek peek = shelves.peek(ranges.stream().map(range -> range.limit(MOST_PER_LANE)).toList());
    for (int i = 0; i < ranges.size(); i++) {
      for (Position position : peek.positions().get(i)) {
        Position byId = new Position(0, position.id());
        if (byId.compareTo(from) >= 0) {
          entries.add(new Entry(ranges.get(i).shelf(), byId));
        }
      }
    }
  }

  @Override
  public @Nullable Position next() {
    Entry entry = entries.peek();
    return entry == null ? null : entry.position();
  }

  @Override
  public Entry takeOne() {
    return entries.remove();
  }
}
