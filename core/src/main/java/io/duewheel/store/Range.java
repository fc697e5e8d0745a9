package io.duewheel.store;

/**
 * A stretch of a shelf, both ends included.
 *
 * @param until the last time to reach: the latest, or the earliest when going backwards
 */
public record Range(Shelf shelf, Position from, long until, int limit, boolean backwards) {

  public Range from(Position from) {
    return new Range(shelf, from, until, limit, backwards);
  }

  public Range until(long until) {
    return new Range(shelf, from, until, limit, backwards);
  }

  public Range limit(int limit) {
    return new Range(shelf, from, until, limit, backwards);
  }
}
