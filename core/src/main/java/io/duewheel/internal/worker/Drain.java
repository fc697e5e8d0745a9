package io.duewheel.internal.worker;

import io.duewheel.Due;
import io.duewheel.StoreException;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.limit.Rules;
import io.duewheel.internal.query.Shelves;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits until a worker's types have nothing running, ready, about to be released or due within a
 * horizon.
 */
final class Drain {
  private static final Logger log = LoggerFactory.getLogger(Drain.class);
  private static final long CHECK_MILLIS = 25;

  private final Services services;
  private final Handlers handlers;
  private final long horizon;

  Drain(Services services, Handlers handlers, Duration horizon) {
    this.services = services;
    this.handlers = handlers;
    this.horizon = Micros.of(Due.after(horizon).delay());
  }

  /** Returns early if the worker is shut down, or the thread interrupted. */
  void await(CountDownLatch shutdownBegun, BooleanSupplier holdsNothing) {
    try {
      // Twice in a row, since a job can move between two shelves while they are being read.
      for (int clearLooks = 0;
          clearLooks < 2 && !shutdownBegun.await(CHECK_MILLIS, TimeUnit.MILLISECONDS); ) {
        clearLooks = holdsNothing.getAsBoolean() && isClear() ? clearLooks + 1 : 0;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean isClear() {
    try {
      // Read first: a chore that is gone by then has put its jobs on the shelves.
      if (!services.store().records(Chores.PREFIX, Chores.PREFIX, 1).isEmpty()) {
        return false;
      }
      Rules rules = services.committer().run(Rules::read);
      Shelves shelves = services.shelves();
      long until = shelves.now() + horizon;
      List<Range> ranges =
          shelves.lanes().stream()
              .filter(
                  lane ->
                      handlers.find(lane) != null
                          && !rules.isPaused(lane)
                          && rules.heldUntil(lane) <= until)
              .flatMap(
                  lane ->
                      Stream.of(
                          lane.shelf(Stage.RUNNING).first(1),
                          lane.shelf(Stage.WAITING).first(1).until(until)))
              .toList();
      return shelves.peek(ranges).positions().stream().allMatch(List::isEmpty);
    } catch (StoreException e) {
      log.debug("Cannot tell whether the queue has drained", e);
      return false;
    }
  }
}
