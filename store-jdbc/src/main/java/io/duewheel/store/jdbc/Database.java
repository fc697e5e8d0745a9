package io.duewheel.store.jdbc;

/**
 * The ways into one database.
 *
 * @param address for messages, without any password
 * @param renewals never waits behind the application's use of a pool
 */
record Database(
    String address,
    Dialect dialect,
    Sessions reads,
    Sessions writes,
    Sessions renewals,
    Hints hints) {

  void close() {
    hints.close();
    renewals.close();
    reads.close();
    writes.close();
  }
}
