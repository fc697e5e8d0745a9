package io.duewheel.internal.timer;

import static java.util.Objects.requireNonNull;

import io.duewheel.StoreException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a step on its own thread, whenever it is woken or the step's own time comes. No error ends
 * it.
 */
public final class Loop {
  /** One round of background work. It may be called early, and then should only say when again. */
  @FunctionalInterface
  public interface Step {
    /** Returns when to step next, in the terms of {@link Timers#now()}. */
    long step();
  }

  /** The time for a step that has more to do. */
  public static final long AT_ONCE = 0;

  private static final Logger log = LoggerFactory.getLogger(Loop.class);
  private static final long PAUSE_AFTER_FAILURE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final String task;
  private final Timers timers;
  private final Timers.Alarm alarm;
  private volatile @Nullable Thread thread;
  private volatile boolean woken;
  private volatile boolean stopped;
  private boolean failing;

  /** The task is a verb, for the thread's name and for "Cannot ..." in the log. */
  public Loop(String task, Timers timers) {
    this.task = task;
    this.timers = timers;
    this.alarm = timers.alarm(this::wake);
  }

  public void start(Step step) {
    Thread started = new Thread(() -> run(step), "duewheel-" + task.replace(' ', '-'));
    started.setDaemon(true);
    thread = started;
    started.start();
  }

  public void wake() {
    if (!woken) {
      woken = true;
      LockSupport.unpark(thread);
    }
  }

  public void wakeBy(long time) {
    alarm.ringBy(time);
  }

  public boolean isStopped() {
    return stopped;
  }

  /** Ends the loops, and waits for any step that is under way. */
  public static void stop(Loop... loops) throws InterruptedException {
    for (Loop loop : loops) {
      loop.stopped = true;
      LockSupport.unpark(loop.thread);
    }
    for (Loop loop : loops) {
      requireNonNull(loop.thread).join();
    }
  }

  private void run(Step step) {
    while (!stopped) {
      woken = false;
      long next = attempt(step);
      if (next > timers.now()) {
        alarm.ringBy(next);
        while (!woken && !stopped) {
          LockSupport.park(this);
        }
      }
    }
  }

  private long attempt(Step step) {
    try {
      long next = step.step();
      if (failing) {
        failing = false;
        log.info("Can {} again", task);
      }
      return next;
    } catch (RuntimeException | Error e) {
      if (!failing && e instanceof StoreException) {
        log.warn("Cannot {}, and will keep trying: {}", task, e.getMessage());
      } else if (!failing) {
        log.error("Cannot {}, and will keep trying", task, e);
      }
      failing = true;
      return timers.now() + PAUSE_AFTER_FAILURE_NANOS;
    }
  }
}
