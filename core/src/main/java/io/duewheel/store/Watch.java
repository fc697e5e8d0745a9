package io.duewheel.store;

import org.jspecify.annotations.Nullable;

/** A subscription to a store's hints. It reconnects by itself until it is closed. */
public interface Watch extends AutoCloseable {

  /** Workers look at least every 4 s unprompted, so a job due later than this needs no hint. */
  long HORIZON_MICROS = 6_000_000;

  /** Whether hints are arriving. While they are not, workers poll. */
  boolean isConnected();

  @Override
  void close();

  /** Receives hints. It must not block. */
  interface Listener {
    /** A job was put on this lane's waiting shelf; null if the lane is not known. */
    void jobWaiting(@Nullable Lane lane);
  }
}
