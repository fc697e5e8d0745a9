package io.duewheel.store.jdbc;

import java.sql.SQLException;

/** Lends out sessions. */
interface Sessions {
  <T> T use(Session.Work<T> work) throws SQLException;

  void close();
}
