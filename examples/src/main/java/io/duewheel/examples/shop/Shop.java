package io.duewheel.examples.shop;

import static io.duewheel.examples.shop.ShopJobs.CANCEL_ORDER;
import static io.duewheel.examples.shop.ShopJobs.CLEAN_CARTS;
import static io.duewheel.examples.shop.ShopJobs.SEND_EMAIL;
import static io.duewheel.examples.shop.ShopJobs.WRITE_REPORT;

import io.duewheel.Duewheel;
import io.duewheel.PermanentFailure;
import io.duewheel.RunningJob;
import io.duewheel.TemporaryFailure;
import io.duewheel.WorkerBuilder;
import io.duewheel.examples.shop.ShopJobs.CancelOrder;
import io.duewheel.examples.shop.ShopJobs.CleanCarts;
import io.duewheel.examples.shop.ShopJobs.Email;
import io.duewheel.examples.shop.ShopJobs.WriteReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Takes orders and payments, and does the jobs that follow from them. Each is safe to repeat. */
final class Shop {
  private final Duewheel jobs;
  private final Path folder;
  private final ShopDatabase database;
  private final Mailer mailer;

  Shop(Duewheel jobs, Path folder, Map<String, String> settings) throws IOException, SQLException {
    this.jobs = jobs;
    this.folder = Files.createDirectories(folder);
    this.database = new ShopDatabase(folder.resolve("shop.db"));
    this.mailer = new Mailer(folder.resolve("outbox"), settings);
  }

  ShopDatabase database() {
    return database;
  }

  void place(Order order, Duration timeToPay) throws SQLException {
    database.add(order);
    jobs.enqueue(CANCEL_ORDER.job(new CancelOrder(order.id())).key(key(order)).delay(timeToPay));
  }

  /** Returns false if the payment came too late. */
  boolean pay(Order order) throws SQLException {
    if (!database.closeIfUnpaid(order.id(), "paid")) {
      return false;
    }
    jobs.cancel(CANCEL_ORDER, key(order));
    tellCustomer(order, "paid");
    return true;
  }

  WorkerBuilder addHandlersTo(WorkerBuilder worker) {
    return worker
        .handle(CANCEL_ORDER, this::cancelIfUnpaid)
        .handle(SEND_EMAIL, job -> job.setResult(mailer.send(job.id(), job.payload())))
        .handle(WRITE_REPORT, this::writeReport)
        .handle(CLEAN_CARTS, this::cleanCarts);
  }

  private void cancelIfUnpaid(RunningJob<CancelOrder> job) throws SQLException {
    long id = job.payload().orderId();
    database.closeIfUnpaid(id, "cancelled");
    Order order =
        database.order(id).orElseThrow(() -> new PermanentFailure("there is no order " + id));
    // Going by the row, not by the update, a retry after a crash here still sends the mail.
    if (order.status().equals("cancelled")) {
      tellCustomer(order, "cancelled");
    }
    job.setResult("order " + id + " is " + order.status());
  }

  private void tellCustomer(Order order, String status) {
    String subject = "Order " + order.id() + " is " + status;
    Email email = new Email(order.email(), subject, subject + ": " + order.item() + "\n");
    jobs.enqueue(SEND_EMAIL.job(email).key(key(order)).keepKeyFor(Duration.ofDays(1)));
  }

  private void writeReport(RunningJob<WriteReport> job) throws IOException, SQLException {
    String name = job.payload().folder();
    if (name == null || !name.matches("[\\w-]+")) {
      throw new PermanentFailure("the report's folder must be a plain name, such as reports");
    }
    // It stands for a mounted share: creating it would hide that the share is missing.
    if (!Files.isDirectory(folder.resolve(name))) {
      throw new TemporaryFailure("the folder " + name + "/ is missing");
    }
    List<Order> orders = database.allOrders();
    OrderReport.write(orders, folder.resolve(name).resolve("orders.csv"), job.id());
    job.setResult("wrote " + orders.size() + " orders to " + name + "/orders.csv");
  }

  private void cleanCarts(RunningJob<CleanCarts> job) throws SQLException {
    int days = job.payload().olderThanDays();
    if (days < 1) {
      throw new PermanentFailure("olderThanDays must be 1 or more");
    }
    int deleted = database.deleteCartsUntouchedSince(Instant.now().minus(Duration.ofDays(days)));
    job.setResult("deleted " + deleted + " abandoned carts");
  }

  private static String key(Order order) {
    return String.valueOf(order.id());
  }
}
