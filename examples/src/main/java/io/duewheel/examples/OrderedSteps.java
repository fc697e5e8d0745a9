package io.duewheel.examples;

import io.duewheel.Duewheel;
import io.duewheel.JobType;
import java.time.Duration;

/** Each order's steps run in turn, and a late step of one order holds up no other order. */
public final class OrderedSteps {
  static final JobType<String> STEP = JobType.of("order-step", String.class);

  private OrderedSteps() {}

  /** Takes a store URL, or uses {@code shop.db}. */
  public static void main(String[] args) {
    try (Duewheel jobs = Duewheel.open(args.length > 0 ? args[0] : "sqlite:shop.db")) {
      jobs.enqueue(STEP.job("pay").group("order-1").delay(Duration.ofSeconds(1)));
      jobs.enqueue(STEP.job("ship").group("order-1")); // due now, but waits for its turn
      jobs.enqueue(STEP.job("pay").group("order-2")); // waits for nothing

      jobs.worker()
          .handle(STEP, job -> System.out.println(job.group() + ": " + job.payload()))
          .start()
          .drain(Duration.ofMinutes(1));
    }
  }
}
