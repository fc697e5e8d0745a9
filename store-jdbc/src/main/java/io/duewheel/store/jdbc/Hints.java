package io.duewheel.store.jdbc;

import io.duewheel.store.LaneIds;
import io.duewheel.store.Watch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database's way of telling other processes that jobs are waiting. */
interface Hints {
  /** For a database that has none. */
  Hints NONE = (lanes, listener) -> null;

  @Nullable Watch watch(LaneIds lanes, Watch.Listener listener);

  /** Called after a commit, with the ids of the lanes that gained a job due soon. */
  default void announce(Supplier<List<Long>> lanes) {}

  default void close() {}
}
