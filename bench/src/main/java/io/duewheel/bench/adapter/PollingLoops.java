package io.duewheel.bench.adapter;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** The worker of the plain baselines: threads that each take one job at a time. */
final class PollingLoops implements AutoCloseable {
  private static final Duration IDLE_PAUSE = Duration.ofMillis(10);

  private final List<CompletableFuture<Void>> loops = new ArrayList<>();
  private final int threads;
  private volatile boolean closed;

  PollingLoops(int threads) {
    this.threads = threads;
  }

  /** Repeats a step that says whether it found a job. */
  void start(Callable<Boolean> step) {
    for (int i = 0; i < threads; i++) {
      loops.add(CompletableFuture.runAsync(() -> repeat(step), loop -> new Thread(loop).start()));
    }
  }

  @Override
  public void close() {
    closed = true;
    loops.forEach(CompletableFuture::join);
  }

  private void repeat(Callable<Boolean> step) {
    try {
      while (!closed) {
        if (!step.call()) {
          LockSupport.parkNanos(IDLE_PAUSE.toNanos());
        }
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
