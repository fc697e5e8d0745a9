package io.duewheel;

import io.duewheel.internal.codec.Ids;
import java.util.UUID;

/**
 * Job ids in enqueue order, all derived from the first. Whoever keeps that one can make the same
 * ids again, and so repeat an interrupted import without storing anything twice.
 */
public record IdSequence(String first) {
  public IdSequence {
    Ids.require(first);
  }

  /** The id at this index, counted from 0. */
  public String get(long index) {
    UUID start = Ids.require(first);
    return new UUID(start.getMostSignificantBits(), start.getLeastSignificantBits() + index)
        .toString();
  }
}
