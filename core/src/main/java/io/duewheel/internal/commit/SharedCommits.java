package io.duewheel.internal.commit;

import io.duewheel.StoreException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets concurrent callers share a commit. Whoever finds no commit under way carries everything that
 * is waiting, on its own thread, so a lone call waits for no timer and no other thread.
 */
public final class SharedCommits {
  /** After a commit this slow, the next gains more from a fuller batch than from an early start. */
  private static final long SLOW_COMMIT_NANOS = TimeUnit.MICROSECONDS.toNanos(150);

  private final Committer committer;
  private final Queue<Pending<?>> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean committing = new AtomicBoolean();

  public SharedCommits(Committer committer) {
    this.committer = committer;
  }

  /** Runs a transition. An interrupt does not end the wait, as the caller needs the answer. */
  public <R> R run(Transition<R> transition) {
    Pending<R> mine = new Pending<>(transition);
    waiting.add(mine);
    boolean interrupted = false;
    while (!mine.isDone()) {
      if (!waiting.isEmpty() && committing.compareAndSet(false, true)) {
        commitWaiting();
      } else {
        LockSupport.park(this);
        interrupted |= Thread.interrupted();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return mine.result();
  }

  private void commitWaiting() {
    List<Pending<?>> batch = List.of();
    long began = System.nanoTime();
    try {
      batch = Committer.takeBatch(waiting, pending -> pending.transition);
      committer.commit(batch);
    } finally {
      if (System.nanoTime() - began > SLOW_COMMIT_NANOS) {
        batch.forEach(SharedCommits::release);
        handOver();
      } else {
        handOver();
        batch.forEach(SharedCommits::release);
      }
    }
  }

  private void handOver() {
    committing.set(false);
    Pending<?> next = waiting.peek();
    if (next != null) {
      LockSupport.unpark(next.caller);
    }
  }

  private static void release(Pending<?> pending) {
    if (!pending.isDone()) {
      pending.fail(StoreException.unavailable("the thread that carried this commit died", null));
    }
    if (pending.caller != Thread.currentThread()) {
      LockSupport.unpark(pending.caller);
    }
  }
}
