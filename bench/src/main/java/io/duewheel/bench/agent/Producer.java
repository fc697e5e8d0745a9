package io.duewheel.bench.agent;

import io.duewheel.bench.adapter.Adapter;
import io.duewheel.bench.adapter.Draft;
import io.duewheel.bench.adapter.Payload;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the jobs of a load and enqueues them. */
final class Producer {
  private static final long YEAR_MICROS = Duration.ofDays(365).toNanos() / 1000;

  private final Adapter adapter;
  private final int kinds;
  private final String pad;

  Producer(Adapter adapter, int kinds, String pad) {
    this.adapter = adapter;
    this.kinds = kinds;
    this.pad = pad;
  }

  /** Returns how many microseconds the whole load took. */
  long enqueue(Load load) throws InterruptedException, ExecutionException {
    AtomicInteger next = new AtomicInteger();
    Callable<Object> caller = Executors.callable(() -> call(load, next));
    ExecutorService callers = Executors.newFixedThreadPool(load.callers());
    try {
      long start = WallClock.micros();
      for (Future<Object> done : callers.invokeAll(Collections.nCopies(load.callers(), caller))) {
        done.get();
      }
      return WallClock.micros() - start;
    } finally {
      callers.shutdown();
    }
  }

  private void call(Load load, AtomicInteger next) {
    int first;
    while ((first = next.getAndAdd(load.perCall())) < load.count()) {
      if (load.shape() == Load.Shape.PACED) {
        double gap = load.gapMicros() * ThreadLocalRandom.current().nextDouble(0.5, 1.5);
        WallClock.sleepUntil(WallClock.micros() + (long) gap);
      }
      if (load.perCall() == 1) {
        adapter.enqueue(draft(load, first));
      } else {
        int end = Math.min(first + load.perCall(), load.count());
        adapter.enqueueAll(IntStream.range(first, end).mapToObj(n -> draft(load, n)).toList());
      }
    }
  }

  private Draft draft(Load load, int n) {
    long now = WallClock.micros();
    return switch (load.shape()) {
      case DUE, PACED -> new Draft(n % kinds, new Payload(n, now, pad), null, null);
      case BYSTANDER -> new Draft(Draft.BYSTANDER, new Payload(n, now, pad), null, null);
      case SPREAD -> timed(n, load.firstDue() + n * load.gapMicros(), null);
      case FAR_FUTURE -> timed(n, now + YEAR_MICROS + n * 1_000_000L, n % 10);
    };
  }

  private Draft timed(int n, long dueMicros, @Nullable Integer priority) {
    long millis = dueMicros / 1000;
    return new Draft(
        n % kinds, new Payload(n, millis * 1000, pad), Instant.ofEpochMilli(millis), priority);
  }
}
