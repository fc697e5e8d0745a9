package io.duewheel.internal;

import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.Watch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Tells this process's workers of the jobs and chores that it commits, without a trip through the
 * store.
 */
public final class LocalHints {
  private record Subscriber(Watch.Listener hints, Consumer<List<String>> chores) {}

  private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
  private final LongSupplier roughStoreTime;

  LocalHints(LongSupplier roughStoreTime) {
    this.roughStoreTime = roughStoreTime;
  }

  public void add(Watch.Listener hints, Consumer<List<String>> chores) {
    subscribers.add(new Subscriber(hints, chores));
  }

  public void remove(Watch.Listener hints) {
    subscribers.removeIf(subscriber -> subscriber.hints().equals(hints));
  }

  void announce(Commit commit, List<String> chores) {
    if (subscribers.isEmpty()) {
      return;
    }
    if (commit.changesRevision()) {
      subscribers.forEach(subscriber -> subscriber.hints().jobWaiting(null));
    }
    for (Lane lane : commit.lanesDueSoon(roughStoreTime.getAsLong())) {
      subscribers.forEach(subscriber -> subscriber.hints().jobWaiting(lane));
    }
    subscribers.stream().findFirst().ifPresent(first -> first.chores().accept(chores));
  }
}
