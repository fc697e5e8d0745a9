package io.duewheel.examples;

import io.duewheel.Duewheel;
import io.duewheel.JobType;
import io.duewheel.Schedule;
import java.time.Duration;
import java.time.ZoneId;

/** Declares a nightly report, as a service would at each start, and runs it once right away. */
public final class NightlyReport {
  static final JobType<String> REPORT = JobType.of("report", String.class);

  private NightlyReport() {}

  /** Takes a store URL, or uses {@code shop.db}. */
  public static void main(String[] args) {
    try (Duewheel jobs = Duewheel.open(args.length > 0 ? args[0] : "sqlite:shop.db")) {
      Schedule nightly =
          Schedule.cron("nightly-sales", "30 2 * * *", REPORT.job("sales"))
              .zone(ZoneId.of("Europe/Zurich"))
              .overlap(Schedule.Overlap.SKIP);
      jobs.schedules().put(nightly); // safe at every start, on every node
      jobs.schedules().runNow("nightly-sales");

      jobs.worker()
          .handle(REPORT, job -> job.setResult(job.payload() + " up to " + job.scheduledFor()))
          .start()
          .drain(Duration.ZERO); // a service calls awaitShutdown() instead
    }
  }
}
