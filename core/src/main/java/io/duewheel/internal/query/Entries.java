package io.duewheel.internal.query;

import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Transition;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Shelf;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The places of some jobs, in order. */
public interface Entries {

  /** A job's place. */
  record Entry(Shelf shelf, Position position) {
    public UUID id() {
      return position.id();
    }

    /** A transition on this job, sized by what its lane tells of it. */
    public <R> Transition<R> sized(Transition<R> transition) {
      return Transition.sized(shelf.lane().weight() * Lane.BULKY_BYTES, transition);
    }
  }

  /** The position that {@link #take} would begin with, or null at the end. */
  @Nullable Position next();

  Entry takeOne();

  /** Takes up to {@code most} entries, and fewer if their jobs are bulky. Empty at the end. */
  default List<Entry> take(int most) {
    List<Entry> entries = new ArrayList<>();
    int weight = 0;
    while (entries.size() < most && weight < Committer.MAX_BATCH && next() != null) {
      Entry entry = takeOne();
      entries.add(entry);
      weight += entry.shelf().lane().weight();
    }
    return entries;
  }
}
