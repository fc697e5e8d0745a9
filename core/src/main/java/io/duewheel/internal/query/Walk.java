package io.duewheel.internal.query;

import io.duewheel.store.Position;
import io.duewheel.store.Range;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Walks several shelves as one, in order of position, reading each no further than it must. */
public final class Walk implements Entries {
  private final Shelves shelves;
  private final int stride;
  private final Queue<Reader> readers;

  /**
   * Starts a walk over ranges that all go the same way. Their limits do not matter.
   *
   * @param stride how many entries the caller expects to take at a time
   */
  public Walk(Shelves shelves, List<Range> ranges, int stride) {
    this.shelves = shelves;
    this.stride = stride;
    Comparator<Reader> forwards = Comparator.comparing(reader -> reader.buffer.getFirst());
    readers =
        new PriorityQueue<>(
            !ranges.isEmpty() && ranges.get(0).backwards() ? forwards.reversed() : forwards);
    int depth = Math.min(stride, 2 * stride / Math.max(1, ranges.size())) + 2;
    List<Range> first = ranges.stream().map(range -> range.limit(depth)).toList();
    List<List<Position>> positions = shelves.peek(first).positions();
    for (int i = 0; i < first.size(); i++) {
      resume(new Reader(first.get(i), positions.get(i)));
    }
  }

  @Override
  public @Nullable Position next() {
    Reader reader = readers.peek();
    return reader == null ? null : reader.buffer.getFirst();
  }

  @Override
  public Entry takeOne() {
    Reader reader = readers.remove();
    Position position = reader.buffer.removeFirst();
    resume(reader.buffer.isEmpty() && reader.cutShort ? readOn(reader.range, position) : reader);
    return new Entry(reader.range.shelf(), position);
  }

  private Reader readOn(Range range, Position last) {
    Range rest = range.from(last).limit(Math.min(4 * range.limit(), stride + 2));
    Reader reader = new Reader(rest, shelves.peek(List.of(rest)).positions().get(0));
    reader.buffer.removeFirstOccurrence(last);
    return reader;
  }

  private void resume(Reader reader) {
    if (!reader.buffer.isEmpty()) {
      readers.add(reader);
    }
  }

  private static final class Reader {
    final Range range;
    final Deque<Position> buffer;
    final boolean cutShort;

    Reader(Range range, List<Position> positions) {
      this.range = range;
      this.buffer = new ArrayDeque<>(positions);
      this.cutShort = positions.size() == range.limit();
    }
  }
}
