package io.duewheel.bench.agent;

import io.duewheel.bench.adapter.Feature;
import io.duewheel.bench.adapter.Payload;
import io.duewheel.bench.adapter.Setup;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The handler of every workload. It notes which jobs ran, and when. */
final class CountingHandler implements Consumer<Payload> {
  private final Setup setup;
  private final int expected;
  private final AtomicLongArray ran;
  private final Set<Integer> failedOnce = ConcurrentHashMap.newKeySet();
  private final List<Long> delays = Collections.synchronizedList(new ArrayList<>());
  private final AtomicLong firstStart = new AtomicLong();
  private final AtomicInteger successes = new AtomicInteger();
  private final AtomicInteger early = new AtomicInteger();
  private final AtomicInteger outOfTurn = new AtomicInteger();
  private final AtomicIntegerArray startedInGroup;
  private final CountDownLatch allRan = new CountDownLatch(1);

  CountingHandler(Setup setup, int expected) {
    this.setup = setup;
    this.expected = expected;
    this.ran = new AtomicLongArray(expected / Long.SIZE + 1);
    this.startedInGroup = new AtomicIntegerArray(setup.feature().groups());
  }

  @Override
  public void accept(Payload job) {
    long now = WallClock.micros();
    if (firstStart.get() == 0) {
      firstStart.compareAndSet(0, now);
    }
    if (now < job.due()) {
      early.incrementAndGet();
    }
    if (!takeTurn(job.n())) {
      outOfTurn.incrementAndGet();
    }
    if (setup.goal() != Setup.Goal.THROUGHPUT) {
      delays.add(now - job.due());
    }
    if (setup.handlerMillis() > 0) {
      WallClock.sleepUntil(now + setup.handlerMillis() * 1000L);
    }
    if (setup.failEvery() > 0 && job.n() % setup.failEvery() == 0 && failedOnce.add(job.n())) {
      throw new IllegalStateException("job " + job.n() + " fails its first attempt");
    }
    ran.accumulateAndGet(job.n() / Long.SIZE, 1L << (job.n() % Long.SIZE), (a, b) -> a | b);
    if (successes.incrementAndGet() == expected) {
      allRan.countDown();
    }
  }

  /** False if a job starts out of its group's order, or before its prerequisites have run. */
  private boolean takeTurn(int n) {
    int groups = startedInGroup.length();
    if (groups > 0) {
      return startedInGroup.getAndIncrement(n % groups) == n / groups;
    }
    return setup.feature() != Feature.FAN_IN || n < expected - 1 || successes.get() == n;
  }

  /** Waits until all jobs have run here, or for this long, and returns how many have. */
  int await(long millis) throws InterruptedException {
    return allRan.await(millis, TimeUnit.MILLISECONDS) ? expected : successes.get();
  }

  Sightings sightings() {
    long[] words = IntStream.range(0, ran.length()).mapToLong(ran::get).toArray();
    String bits = Base64.getEncoder().encodeToString(BitSet.valueOf(words).toByteArray());
    return new Sightings(
        firstStart.get(), bits, successes.get(), early.get(), outOfTurn.get(), List.copyOf(delays));
  }
}
