package io.duewheel.store;

import java.util.UUID;

/** A place on a shelf: by time, then by id, compared as bytes. */
public record Position(long at, UUID id) implements Comparable<Position> {
  public static final Position FIRST = firstAt(0);
  public static final Position LAST = new Position(Long.MAX_VALUE, new UUID(-1, -1));

  /** The place before every job at this time. */
  public static Position firstAt(long at) {
    return new Position(at, new UUID(0, 0));
  }

  @Override
  public int compareTo(Position other) {
    if (at != other.at) {
      return Long.compare(at, other.at);
    }
    int high = Long.compareUnsigned(id.getMostSignificantBits(), other.id.getMostSignificantBits());
    return high != 0
        ? high
        : Long.compareUnsigned(id.getLeastSignificantBits(), other.id.getLeastSignificantBits());
  }
}
