package io.duewheel.examples.shop;

/** A row of the shop's orders. Its status is {@code unpaid}, {@code paid} or {@code cancelled}. */
record Order(long id, String email, String item, long cents, String status) {
  static Order unpaid(long id, String email, String item, long cents) {
    return new Order(id, email, item, cents, "unpaid");
  }
}
