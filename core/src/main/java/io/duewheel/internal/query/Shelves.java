package io.duewheel.internal.query;

import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Range;
import io.duewheel.store.Store;
import java.util.List;

/** Peeks at a store's shelves, and keeps the list of its lanes up to date from what it sees. */
public final class Shelves {
  private final Store store;
  private volatile List<Lane> lanes = List.of();

  public Shelves(Store store) {
    this.store = store;
  }

  /** The lanes as of the last peek. It is the same list for as long as they have not changed. */
  public List<Lane> lanes() {
    return lanes;
  }

  public List<Lane> freshLanes() {
    now();
    return lanes;
  }

  /** The store's time. Asking for it also brings the lanes up to date. */
  public long now() {
    return peek(List.of()).now();
  }

  public Peek peek(List<Range> ranges) {
    Peek peek = store.peek(ranges);
    if (peek.laneCount() != lanes.size()) {
      reloadLanes(peek.laneCount());
    }
    return peek;
  }

  /** One at a time, so that a slow reader cannot put an older list back. */
  private synchronized void reloadLanes(int count) {
    if (count != lanes.size()) {
      lanes = List.copyOf(store.lanes());
    }
  }
}
