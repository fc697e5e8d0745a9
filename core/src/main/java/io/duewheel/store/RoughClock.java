package io.duewheel.store;

/** The store's time as last heard, carried forward by this process. No due time depends on it. */
public final class RoughClock {
  private volatile long offset;

  public long now() {
    return offset + System.nanoTime() / 1000;
  }

  /** Notes a time that the store has just given, and returns it. */
  public long heard(long storeTime) {
    offset = storeTime - System.nanoTime() / 1000;
    return storeTime;
  }
}
