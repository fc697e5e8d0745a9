package io.duewheel.internal.query;

import io.duewheel.JobState;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Shelf;
import io.duewheel.store.Stage;
import java.util.List;

/** Where the jobs of each public state lie. */
final class StateRanges {
  private StateRanges() {}

  /** A lane's jobs in this state at the time {@code now}, in listing order. */
  static List<Range> of(Lane lane, JobState state, long now) {
    Range main = main(lane, state, now);
    return state == JobState.SUCCEEDED
        ? List.of(main, newestFirst(lane.shelf(Stage.NEEDED)))
        : List.of(main);
  }

  static Range main(Lane lane, JobState state, long now) {
    return switch (state) {
      case RUNNING -> lane.shelf(Stage.RUNNING).first(1);
      case READY -> lane.shelf(Stage.WAITING).first(1).until(now);
      case SCHEDULED -> lane.shelf(Stage.WAITING).first(1).from(Position.firstAt(now + 1));
      case BLOCKED -> lane.shelf(Stage.BLOCKED).first(1);
      case DEAD -> newestFirst(lane.shelf(Stage.DEAD));
      case SUCCEEDED -> newestFirst(lane.shelf(Stage.SUCCEEDED));
      case CANCELLED -> newestFirst(lane.shelf(Stage.CANCELLED));
    };
  }

  private static Range newestFirst(Shelf shelf) {
    return new Range(shelf, Position.LAST, 0, 1, true);
  }
}
