package io.duewheel.store.jdbc;

import io.duewheel.StoreException;

/** Says which dependency to add when a database's driver is missing. */
final class Drivers {
  private Drivers() {}

  static void require(String driverClass, String artifact) {
    try {
      Class.forName(driverClass, false, Drivers.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw StoreException.refused("this store needs " + artifact + " on the class path", e);
    }
  }
}
