package io.duewheel.internal;

import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.Watch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;

/** Tells this process's workers of the jobs that it commits, without a trip through the store. */
public final class LocalHints {
  private final List<Watch.Listener> listeners = new CopyOnWriteArrayList<>();
  private final LongSupplier roughStoreTime;

  LocalHints(LongSupplier roughStoreTime) {
    this.roughStoreTime = roughStoreTime;
  }

  public void add(Watch.Listener listener) {
    listeners.add(listener);
  }

  public void remove(Watch.Listener listener) {
    listeners.remove(listener);
  }

  void announce(Commit commit) {
    if (!listeners.isEmpty()) {
      for (Lane lane : commit.lanesDueSoon(roughStoreTime.getAsLong())) {
        listeners.forEach(listener -> listener.jobWaiting(lane));
      }
    }
  }
}
