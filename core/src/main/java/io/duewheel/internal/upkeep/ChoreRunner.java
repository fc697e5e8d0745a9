package io.duewheel.internal.upkeep;

import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Goes on at once with the chores that a worker's own commits leave, and takes over overdue ones.
 */
public final class ChoreRunner implements Loop.Step {
  private final Chores chores;
  private final Loop loop;
  private final Set<String> waiting = new LinkedHashSet<>();

  /** Chores often share a record, so two batches at once in one worker would only conflict. */
  private final ReentrantLock turn = new ReentrantLock(true);

  public ChoreRunner(Chores chores, Loop loop) {
    this.chores = chores;
    this.loop = loop;
  }

  public synchronized void offer(Collection<String> names) {
    if (waiting.addAll(names)) {
      loop.wake();
    }
  }

  @Override
  public long step() {
    List<String> batch = nextBatch();
    run(batch);
    return batch.isEmpty() ? Timers.NEVER : Loop.AT_ONCE;
  }

  /**
   * After a failure the batch is forgotten here, and its records bring it back when they fall due.
   */
  void run(List<String> batch) {
    turn.lock();
    try {
      offer(chores.stepAll(batch));
    } finally {
      turn.unlock();
    }
  }

  private synchronized List<String> nextBatch() {
    List<String> batch = waiting.stream().limit(Draft.ALLOWANCE).toList();
    batch.forEach(waiting::remove);
    return batch;
  }
}
