package io.duewheel.examples;

import io.duewheel.Duewheel;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import java.time.Duration;
import java.util.List;

/** Counts the words of two pages side by side, and then adds the counts up. */
public final class WordCount {
  static final JobType<String> COUNT = JobType.of("count-words", String.class);
  static final JobType<String> TOTAL = JobType.of("total-words", String.class);

  private WordCount() {}

  /** Takes a store URL, or uses {@code shop.db}. */
  public static void main(String[] args) {
    try (Duewheel jobs = Duewheel.open(args.length > 0 ? args[0] : "sqlite:shop.db")) {
      JobRequest first = COUNT.job("the first page");
      JobRequest second = COUNT.job("and then the second");
      jobs.enqueueAll(List.of(first, second, TOTAL.job("book").after(first, second)));

      jobs.worker()
          .handle(COUNT, job -> job.setResult(job.payload().split(" ", -1).length))
          .handle(TOTAL, job -> job.setResult(job.results(Integer.class).reduce(0, Integer::sum)))
          .start()
          .drain(Duration.ofMinutes(1));
    }
  }
}
