package io.duewheel.store.jdbc;

import io.duewheel.store.ReconnectingWatch;
import io.duewheel.store.Watch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Notices other connections' commits by polling {@code data_version}, which reads no table. */
final class SqliteWatch extends ReconnectingWatch {
  private static final long SHORTEST_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  private static final long LONGEST_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** The wait between polls is this share of the time since the last commit. */
  private static final int QUIET_TIME_DIVISOR = 200;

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
        long wait = (System.nanoTime() - changedAt) / QUIET_TIME_DIVISOR;
        LockSupport.parkNanos(Math.max(SHORTEST_POLL_NANOS, Math.min(LONGEST_POLL_NANOS, wait)));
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
