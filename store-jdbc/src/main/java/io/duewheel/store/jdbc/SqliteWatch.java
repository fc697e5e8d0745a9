package io.duewheel.store.jdbc;

import io.duewheel.store.ReconnectingWatch;
import io.duewheel.store.Watch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Notices other connections' commits by polling {@code data_version}, which reads no table. */
final class SqliteWatch extends ReconnectingWatch {
  private static final long BUSY_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  private static final long IDLE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
  private static final long IDLE_AFTER_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final SingleSession.Opener opener;

  SqliteWatch(SingleSession.Opener opener, Watch.Listener listener) {
    super(listener);
    this.opener = opener;
  }

  @Override
  protected void listen() throws SQLException {
    Session session = opener.open().session();
    try (Connection unused = session.connection) {
      Sql dataVersion = Sql.of("PRAGMA data_version");
      long version = session.number(dataVersion);
      long changedAt = System.nanoTime();
      connected();
      while (!isClosed()) {
        LockSupport.parkNanos(
            System.nanoTime() - changedAt < IDLE_AFTER_NANOS ? BUSY_POLL_NANOS : IDLE_POLL_NANOS);
        long current = session.number(dataVersion);
        if (current != version) {
          version = current;
          changedAt = System.nanoTime();
          listener.jobWaiting(null);
        }
      }
    }
  }
}
