package io.duewheel.examples;

import io.duewheel.Duewheel;
import io.duewheel.JobType;
import io.duewheel.Worker;
import java.time.Duration;

/** Two orders get two seconds to be paid. One is, and the other is cancelled. */
public final class QuickStart {
  record CancelOrder(long orderId) {}

  static final JobType<CancelOrder> CANCEL_ORDER = JobType.of("cancel-order", CancelOrder.class);

  private QuickStart() {}

  /** Takes a store URL, or uses {@code shop.db}. */
  public static void main(String[] args) {
    try (Duewheel jobs = Duewheel.open(args.length > 0 ? args[0] : "sqlite:shop.db")) {
      Duration timeToPay = Duration.ofSeconds(2);
      jobs.enqueue(CANCEL_ORDER.job(new CancelOrder(10086)).key("10086").delay(timeToPay));
      jobs.enqueue(CANCEL_ORDER.job(new CancelOrder(10087)).key("10087").delay(timeToPay));
      jobs.cancel(CANCEL_ORDER, "10087"); // paid in time

      Worker worker =
          jobs.worker()
              .handle(CANCEL_ORDER, job -> System.out.println("Unpaid: " + job.payload().orderId()))
              .start();
      worker.drain(Duration.ofMinutes(1)); // a service calls awaitShutdown() instead
    }
  }
}
