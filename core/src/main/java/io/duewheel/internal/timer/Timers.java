package io.duewheel.internal.timer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A timing wheel on a thread of its own, which sleeps until the next deadline. */
public final class Timers implements AutoCloseable {
  public static final long NEVER = TimingWheel.NEVER;

  private final TimingWheel<Runnable> wheel = new TimingWheel<>();
  private final long origin = System.nanoTime();
  private final Thread thread = new Thread(this::run, "duewheel-timers");
  private long sleepsUntil = NEVER;
  private volatile boolean closed;

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** Nanoseconds since these timers were made. Deadlines are in these terms. */
  public long now() {
    return System.nanoTime() - origin;
  }

  /** Makes an alarm. Its action runs on the timers' thread, so it must not block. */
  public Alarm alarm(Runnable action) {
    return new Alarm(action);
  }

  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
  }

  private void run() {
    List<Runnable> due = new ArrayList<>();
    while (!closed) {
      long next;
      synchronized (wheel) {
        wheel.advance(now(), due::add);
        next = wheel.nextDeadline();
        sleepsUntil = next;
      }
      if (due.isEmpty()) {
        LockSupport.parkNanos(this, next - now());
      }
      due.forEach(Runnable::run);
      due.clear();
    }
  }

  /**
   * Rings once, at the earliest time that it has been set for. Setting a later time costs one
   * volatile read, so an owner can set it for every job and check, when it rings, what is due.
   */
  public final class Alarm {
    private final Runnable action;
    private volatile long deadline = NEVER;
    private TimingWheel.@Nullable Timer<Runnable> timer;

    private Alarm(Runnable action) {
      this.action = action;
    }

    public void ringBy(long time) {
      if (time >= deadline) {
        return;
      }
      synchronized (wheel) {
        if (time >= deadline) {
          return;
        }
        if (timer != null) {
          wheel.cancel(timer);
        }
        deadline = time;
        timer = wheel.add(time, this::ring);
        if (time >= sleepsUntil) {
          return;
        }
        sleepsUntil = time;
      }
      LockSupport.unpark(thread);
    }

    private void ring() {
      deadline = NEVER;
      action.run();
    }
  }
}
