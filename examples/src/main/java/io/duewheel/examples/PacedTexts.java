package io.duewheel.examples;

import io.duewheel.Duewheel;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.Scope;
import java.time.Duration;

/** Texts go out at 10 a second across all workers, and none while their type is paused. */
public final class PacedTexts {
  static final JobType<String> TEXT = JobType.of("send-text", String.class);

  private PacedTexts() {}

  /** Takes a store URL, or uses {@code shop.db}. */
  public static void main(String[] args) {
    try (Duewheel jobs = Duewheel.open(args.length > 0 ? args[0] : "sqlite:shop.db")) {
      Scope texts = Scope.type(TEXT);
      jobs.controls().setLimit(Limit.rate(texts, 10, Duration.ofSeconds(1)));

      jobs.controls().pause(texts);
      for (int n = 1; n <= 5; n++) {
        String id = jobs.enqueue(TEXT.job("Parcel " + n + " has left")).id();
        System.out.println(jobs.why(id).orElseThrow().sentence()); // names the pause
      }
      jobs.controls().resume(texts);

      jobs.worker()
          .handle(TEXT, job -> System.out.println(job.payload()))
          .start()
          .drain(Duration.ofMinutes(1));
    }
  }
}
