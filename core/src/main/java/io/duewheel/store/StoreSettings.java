package io.duewheel.store;

import io.duewheel.StoreException;
import java.time.Clock;
import java.time.Duration;

/** How to open a store. See {@link io.duewheel.DuewheelBuilder}. */
public record StoreSettings(String prefix, boolean createIfMissing, Clock sqliteClock) {
  /** How long one call may wait for its answer. */
  public static final Duration CALL_TIMEOUT = Duration.ofSeconds(15);

  public static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  public StoreSettings {
    // It becomes part of SQL identifiers and of a Redis hash tag.
    if (!prefix.matches("[a-z][a-z0-9_]{0,39}")) {
      throw new IllegalArgumentException(
          "the prefix must be a lower-case letter and up to 39 more letters, digits or underscores");
    }
  }

  /** The error for a store that is missing and must not be created. */
  public static StoreException noStoreAt(String url) {
    return StoreException.refused(
        "there is no store at " + url + "; enqueue, work or migrate would create one", null);
  }

  /** The error for a call on a store that has been closed. */
  public static StoreException closed(String url) {
    return StoreException.refused("cannot use " + url + ": it has been closed", null);
  }

  /** Refuses a stored format that this code does not know. */
  public static void checkFormat(String url, int found, int newestKnown) {
    if (found > newestKnown) {
      throw StoreException.refused(
          "the store at %s has format %s, newer than this Duewheel's %s; upgrade Duewheel"
              .formatted(url, found, newestKnown),
          null);
    }
  }
}
