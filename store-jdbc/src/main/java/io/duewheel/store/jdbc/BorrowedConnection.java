package io.duewheel.store.jdbc;

import io.duewheel.store.StoreSettings;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A connection set up as Duewheel needs it, which goes back to its owner as it came. */
final class BorrowedConnection implements AutoCloseable {
  final Connection connection;
  private final boolean autoCommit;
  private final int networkTimeout;

  private BorrowedConnection(Connection connection) throws SQLException {
    this.connection = connection;
    autoCommit = connection.getAutoCommit();
    networkTimeout = connection.getNetworkTimeout();
    set(true, (int) StoreSettings.CALL_TIMEOUT.toMillis());
  }

  static BorrowedConnection from(DataSource source) throws SQLException {
    Connection connection = source.getConnection();
    try {
      return new BorrowedConnection(connection);
    } catch (SQLException e) {
      try (connection) {
        throw e;
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      if (!connection.isClosed()) {
        set(autoCommit, networkTimeout);
      }
    }
  }

  private void set(boolean newAutoCommit, int newTimeout) throws SQLException {
    if (connection.getAutoCommit() != newAutoCommit) {
      connection.setAutoCommit(newAutoCommit);
    }
    if (connection.getNetworkTimeout() != newTimeout) {
      connection.setNetworkTimeout(Runnable::run, newTimeout);
    }
  }
}
