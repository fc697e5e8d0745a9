package io.duewheel.contract.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions, for long enough that only a fault runs out of time. */
public final class Waiting {
  /** {@code -Dpatience=SECONDS} makes a failing test give up sooner. */
  public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 60));

  private Waiting() {}

  public static ConditionFactory await() {
    // Tests run side by side, so another thread's exception says nothing about this one.
    return Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(PATIENCE);
  }

  public static void eventually(ThrowingRunnable assertion) {
    await().untilAsserted(assertion);
  }

  /** Fails as soon as the assertion does, at any moment of the period. */
  public static void holdsFor(Duration period, Runnable assertion) {
    long end = System.nanoTime() + period.toNanos();
    await()
        .pollInterval(Duration.ofMillis(100))
        .until(
            () -> {
              assertion.run();
              return System.nanoTime() - end >= 0;
            });
  }
}
