package io.duewheel.internal.commit;

import io.duewheel.StoreException;
import io.duewheel.store.Commit;
import io.duewheel.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs batches of transitions until their commit lands, through conflicts and short outages. */
public final class Committer {
  public static final int MAX_BATCH = 1000;

  /** Stays under MariaDB's 16 MB packet even if every byte has to be escaped. */
  private static final int MAX_BATCH_BYTES = 4 << 20;

  /** How long a batch is tried again. With the last call's own timeout, this bounds a call. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final int CONFLICTS_BEFORE_SPLIT = 3;

  /** One call's deadline, and whether its thread was interrupted on the way. */
  private static final class Patience {
    final long deadline = System.nanoTime() + PATIENCE_NANOS;
    boolean interrupted;

    boolean hasRunOut() {
      return System.nanoTime() - deadline > 0;
    }

    /** An interrupt meant for one caller must not fail the commit that it carries for others. */
    boolean putOffInterrupt() {
      boolean now = Thread.interrupted();
      interrupted |= now;
      return now;
    }
  }

  private final Store store;
  private final BiConsumer<Commit, List<String>> afterCommit;

  /** Tells {@code afterCommit} of each commit that lands, with the follow-ups that nobody took. */
  public Committer(Store store, BiConsumer<Commit, List<String>> afterCommit) {
    this.store = store;
    this.afterCommit = afterCommit;
  }

  public <R> R run(Transition<R> transition) {
    return runAll(List.of(transition)).get(0);
  }

  /** Runs transitions in order, in as few commits as their size allows, up to the first failure. */
  public <R> List<R> runAll(List<? extends Transition<R>> transitions) {
    Queue<Pending<R>> queue = new ArrayDeque<>(transitions.size());
    transitions.forEach(transition -> queue.add(new Pending<>(transition)));
    List<R> results = new ArrayList<>(transitions.size());
    while (!queue.isEmpty()) {
      List<Pending<R>> batch = takeBatch(queue, pending -> pending.transition);
      commit(batch);
      batch.forEach(pending -> results.add(pending.result()));
    }
    return results;
  }

  /** Takes as much from the head of a queue as one commit should carry. */
  public static <T> List<T> takeBatch(Queue<T> queue, Function<T, Transition<?>> transition) {
    List<T> batch = new ArrayList<>();
    long bytes = 0;
    for (T next;
        batch.size() < MAX_BATCH && bytes < MAX_BATCH_BYTES && (next = queue.poll()) != null; ) {
      batch.add(next);
      bytes += transition.apply(next).bytes();
    }
    return batch;
  }

  /** Gives each of the batch its result or its failure. */
  public void commit(List<? extends Pending<?>> batch) {
    Patience patience = new Patience();
    patience.putOffInterrupt();
    try {
      commit(batch, true, patience);
    } catch (RuntimeException e) {
      batch.forEach(pending -> pending.fail(e));
    } finally {
      if (patience.interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void commit(List<? extends Pending<?>> batch, boolean firstTry, Patience patience) {
    int conflicts = 0;
    for (int tries = 0; ; tries++) {
      try {
        if (attempt(batch, firstTry && tries == 0)) {
          batch.forEach(Pending::succeed);
          return;
        }
        if ((++conflicts >= CONFLICTS_BEFORE_SPLIT || patience.hasRunOut()) && batch.size() > 1) {
          break;
        }
        if (patience.hasRunOut()) {
          batch.forEach(pending -> pending.fail(contended()));
          return;
        }
        pause(conflicts - 1, TimeUnit.MICROSECONDS.toNanos(200));
      } catch (StoreException e) {
        if (e.reason() == StoreException.Reason.BAD_VALUE) {
          if (batch.size() > 1) {
            break;
          }
          batch.get(0).fail(e);
          return;
        }
        if (!(patience.putOffInterrupt() || e.isTemporary()) || patience.hasRunOut()) {
          throw e;
        }
        pause(tries, TimeUnit.MILLISECONDS.toNanos(10));
      }
    }
    // Halving leaves the contended or unstorable job to go on alone.
    commit(batch.subList(0, batch.size() / 2), false, patience);
    commit(batch.subList(batch.size() / 2, batch.size()), false, patience);
  }

  private boolean attempt(List<? extends Pending<?>> batch, boolean firstTry) {
    Draft draft = decide(batch, firstTry);
    Commit commit = draft.toCommit();
    if (commit.isEmpty()) {
      return true;
    }
    if (!store.commit(commit)) {
      return false;
    }
    afterCommit.accept(commit, draft.takeFollowUps());
    return true;
  }

  /** Runs the whole batch, reads all that it lacked, and starts over until it lacks nothing. */
  private Draft decide(List<? extends Pending<?>> batch, boolean firstTry) {
    Reads reads = new Reads();
    while (true) {
      Draft draft = new Draft(reads, firstTry, batch.size());
      boolean lacking = false;
      boolean spoiled = false;
      for (Pending<?> pending : batch) {
        try {
          if (!pending.isDone()) {
            pending.decide(draft);
          }
        } catch (Reads.Unread e) {
          lacking = true;
        } catch (RuntimeException e) {
          spoiled = true;
          if (!lacking) {
            pending.fail(e);
          }
        }
      }
      if (lacking) {
        reads.load(store);
      } else if (!spoiled) {
        return draft;
      }
    }
  }

  private static void pause(int round, long unitNanos) {
    if (round > 0) {
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(unitNanos << Math.min(round, 6)));
    }
  }

  private static StoreException contended() {
    return StoreException.unavailable(
        "gave up on a job that other transactions keep changing or locking", null);
  }
}
