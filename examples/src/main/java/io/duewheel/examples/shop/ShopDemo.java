package io.duewheel.examples.shop;

import static io.duewheel.examples.shop.ShopJobs.CANCEL_ORDER;
import static io.duewheel.examples.shop.ShopJobs.CLEAN_CARTS;
import static io.duewheel.examples.shop.ShopJobs.WRITE_REPORT;

import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.Worker;
import io.duewheel.examples.shop.ShopJobs.CleanCarts;
import io.duewheel.examples.shop.ShopJobs.WriteReport;
import io.duewheel.text.Durations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** A short day in the shop, in which jobs fall due, are cancelled, retry and die. */
public final class ShopDemo {
  /** Is told what happens, from several threads. */
  public interface Audience {
    /** Something happened in the shop. */
    void story(String sentence);

    /** A job reached a new state. */
    void outcome(Job job);
  }

  private static final String LATE_FOLDER = "reports";

  private final Duewheel jobs;
  private final Path folder;
  private final Duration beat;
  private final Audience audience;

  /** The story lasts about 16 beats. It sends no real mail. */
  public ShopDemo(Duewheel jobs, Path folder, Duration beat, Audience audience) {
    this.jobs = jobs;
    this.folder = folder;
    this.beat = beat;
    this.audience = audience;
  }

  /** Returns when every job has finished. */
  public void run() throws IOException, SQLException, InterruptedException {
    Shop shop = new Shop(jobs, folder, Map.of());
    Order paid = Order.unpaid(1002, "order-1002@example.com", "Teapot", 3900);
    place(shop, Order.unpaid(1001, "order-1001@example.com", "龙井茶 250 g", 2450), 5);
    place(shop, paid, 6);
    place(shop, Order.unpaid(1003, "order-1003 at example.com", "Two cups", 1600), 7);
    scheduleChores(shop);

    Thread.sleep(beats(2).toMillis());
    shop.pay(paid);
    audience.story("Order 1002 is paid, so its job is cancelled by key.");
    jobs.find(JobRef.key(CANCEL_ORDER, "1002")).ifPresent(audience::outcome);

    try (Worker worker =
        shop.addHandlersTo(jobs.worker())
            .onOutcome(audience::outcome)
            .onOutcome(this::repair)
            .start()) {
      worker.drain(beats(60).plusMinutes(1));
    }
  }

  private void place(Shop shop, Order order, int beatsToPay) throws SQLException {
    shop.place(order, beats(beatsToPay));
    audience.story(
        "Order %s (%s) is placed. Unless it is paid, a job cancels it in %s."
            .formatted(order.id(), order.item(), Durations.format(beats(beatsToPay))));
  }

  private void scheduleChores(Shop shop) throws SQLException {
    for (int daysAgo = 0; daysAgo < 100; daysAgo += 9) {
      shop.database().addCart("Teapot", Instant.now().minus(Duration.ofDays(daysAgo)));
    }
    jobs.enqueue(CLEAN_CARTS.job(new CleanCarts(30)).key("nightly").delay(beats(4)));
    jobs.enqueue(report(LATE_FOLDER).delay(beats(9)));
    jobs.enqueue(report("archive").delay(beats(11)).maxAttempts(3));
    audience.story("A clean-up and two reports are scheduled. The reports' folders are missing.");
  }

  private JobRequest report(String name) {
    return WRITE_REPORT.job(new WriteReport(name)).key(name).backoff(Backoff.from(beats(2)));
  }

  private void repair(Job job) {
    if (LATE_FOLDER.equals(job.key()) && job.attempts().size() == 1) {
      try {
        Files.createDirectories(folder.resolve(LATE_FOLDER));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      audience.story("The folder reports/ is back. Nobody repairs archive/.");
    }
  }

  private Duration beats(int count) {
    return beat.multipliedBy(count);
  }
}
