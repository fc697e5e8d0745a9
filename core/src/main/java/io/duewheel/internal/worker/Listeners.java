package io.duewheel.internal.worker;

import io.duewheel.Job;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.lifecycle.JobViews;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the application's listeners of outcomes, on a thread where they hold up no commit. */
final class Listeners {
  private static final Logger log = LoggerFactory.getLogger(Listeners.class);

  /** Past this weight of untold jobs, the worker slows down to its listeners' pace. */
  private static final int MOST_WEIGHT = 4 * Committer.MAX_BATCH;

  private final WorkerSettings settings;
  private final LongSupplier storeTime;
  private final ExecutorService thread;
  private final Semaphore room = new Semaphore(MOST_WEIGHT);

  Listeners(WorkerSettings settings, LongSupplier storeTime, ThreadFactory threads) {
    this.settings = settings;
    this.storeTime = storeTime;
    this.thread = Executors.newSingleThreadExecutor(threads);
  }

  void tell(StoredJob job) {
    boolean mourned = job.stage() == Stage.DEAD && !settings.deadListeners().isEmpty();
    if (!mourned && settings.outcomeListeners().isEmpty()) {
      return;
    }
    long now = storeTime.getAsLong();
    room.acquireUninterruptibly(job.lane().weight());
    thread.execute(
        () -> {
          room.release(job.lane().weight());
          Job view = JobViews.of(job, now);
          tell(settings.outcomeListeners(), view);
          tell(mourned ? settings.deadListeners() : List.of(), view);
        });
  }

  /** Lets the listeners hear what is left. */
  void close() throws InterruptedException {
    thread.shutdown();
    if (!thread.awaitTermination(1, TimeUnit.MINUTES)) {
      log.warn("A listener is still busy after a minute; shutting down without it");
    }
  }

  private static void tell(List<Consumer<Job>> listeners, Job job) {
    for (Consumer<Job> listener : listeners) {
      try {
        listener.accept(job);
      } catch (RuntimeException e) {
        log.error("A listener failed on job {}", job.id(), e);
      }
    }
  }
}
