package io.duewheel.internal.upkeep;

import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Goes on at once with the chores that a worker's own commits leave. */
public final class ChoreRunner implements Loop.Step {
  private final Chores chores;
  private final Loop loop;
  private final Set<String> waiting = ConcurrentHashMap.newKeySet();

  public ChoreRunner(Chores chores, Loop loop) {
    this.chores = chores;
    this.loop = loop;
  }

  public void offer(Collection<String> names) {
    if (waiting.addAll(names)) {
      loop.wake();
    }
  }

  /**
   * After a failure the batch is forgotten here, and its records bring it back when they fall due.
   */
  @Override
  public long step() {
    List<String> batch = waiting.stream().limit(Draft.ALLOWANCE).toList();
    batch.forEach(waiting::remove);
    offer(chores.stepAll(batch));
    return waiting.isEmpty() ? Timers.NEVER : Loop.AT_ONCE;
  }
}
