package io.duewheel.store.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.duewheel.store.StoreSettings;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Borrows a connection for each piece of work. */
record PooledSessions(DataSource source, String prefix, Runnable onClose) implements Sessions {
  /** Commits are shared and batched, so few are ever under way. */
  private static final int POOL_SIZE = 8;

  /** Under the time after which our MySQL sessions let the server drop them. */
  private static final long KEEP_ALIVE_MILLIS = 30_000;

  /** Borrows from the application's pool. */
  static Sessions from(DataSource pool, String prefix) {
    return new PooledSessions(pool, prefix, () -> {});
  }

  /** Makes a pool of our own. */
  static Sessions over(DataSource unpooled, String prefix) throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setDataSource(unpooled);
    config.setPoolName("duewheel");
    config.setMaximumPoolSize(POOL_SIZE);
    config.setMinimumIdle(1);
    config.setKeepaliveTime(KEEP_ALIVE_MILLIS);
    config.setConnectionTimeout(StoreSettings.CONNECT_TIMEOUT.toMillis());
    config.setValidationTimeout(StoreSettings.CONNECT_TIMEOUT.toMillis() / 2);
    try {
      HikariDataSource pool = new HikariDataSource(config);
      return new PooledSessions(pool, prefix, pool::close);
    } catch (PoolInitializationException e) {
      throw e.getCause() instanceof SQLException cause
          ? cause
          : new SQLException(e.getMessage(), e);
    }
  }

  @Override
  public <T> T use(Session.Work<T> work) throws SQLException {
    try (BorrowedConnection borrowed = BorrowedConnection.from(source)) {
      return work.run(new Session(borrowed.connection, prefix));
    }
  }

  @Override
  public void close() {
    onClose.run();
  }
}
