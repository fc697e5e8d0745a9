package io.duewheel.examples.shop;

import io.duewheel.JobType;

/** The shop's job types, and their payloads. */
final class ShopJobs {
  record CancelOrder(long orderId) {}

  record Email(String to, String subject, String text) {}

  /** Names a folder within the shop's own. */
  record WriteReport(String folder) {}

  record CleanCarts(int olderThanDays) {}

  static final JobType<CancelOrder> CANCEL_ORDER = JobType.of("cancel-order", CancelOrder.class);
  static final JobType<Email> SEND_EMAIL = JobType.of("send-email", Email.class).inQueue("mail");
  static final JobType<WriteReport> WRITE_REPORT = JobType.of("write-report", WriteReport.class);
  static final JobType<CleanCarts> CLEAN_CARTS =
      JobType.of("clean-carts", CleanCarts.class).priority(1);

  private ShopJobs() {}
}
