package io.duewheel.store.jdbc;

import io.duewheel.store.Lane;
import io.duewheel.store.LaneIds;
import io.duewheel.store.Shelf;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;

/** A shelf as one number, the stage above the lane's id, which keeps the shelf index narrow. */
record ShelfIds(LaneIds lanes) {
  private static final long LANE_MASK = (1L << LaneIds.BITS) - 1;

  /** What a claim adds to a job's shelf. */
  static final long WAITING_TO_RUNNING =
      (long) (Stage.RUNNING.code() - Stage.WAITING.code()) << LaneIds.BITS;

  long of(Lane lane, Stage stage) {
    return (long) stage.code() << LaneIds.BITS | lanes.idOf(lane);
  }

  long of(Shelf shelf) {
    return of(shelf.lane(), shelf.stage());
  }

  long of(StoredJob job) {
    return of(job.lane(), job.stage());
  }

  static long laneId(long shelf) {
    return shelf & LANE_MASK;
  }

  Shelf shelf(long id) {
    return lanes.require(laneId(id)).shelf(Stage.of((int) (id >>> LaneIds.BITS)));
  }
}
