package io.duewheel;

/** What an enqueue does when another job holds its key. */
public enum OnConflict {
  /** Leaves the holder as it is, and returns its id. */
  KEEP,

  /**
   * Gives a waiting holder the new payload, due time and options, with fresh attempts. If the
   * holder is running, a new job takes the key and starts after that attempt, the holder's last.
   */
  REPLACE
}
