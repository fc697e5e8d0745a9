package io.duewheel.store.jdbc;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one connection, lends it to one thread at a time, and replaces it when it breaks. */
final class SingleSession implements Sessions {
  /** A session, and what closes it. */
  record Opened(Session session, AutoCloseable closer) {}

  /** Connects. */
  interface Opener {
    Opened open() throws SQLException;
  }

  private static final Logger log = LoggerFactory.getLogger(SingleSession.class);
  private static final long TRUSTED_IDLE_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final int CHECK_SECONDS = 1;

  private final Opener opener;
  private final ReentrantLock lock = new ReentrantLock(true);
  private @Nullable Opened opened;
  private long lastUsed;
  private boolean closed;

  SingleSession(Opener opener) {
    this.opener = opener;
  }

  static SingleSession from(DataSource source, String prefix) {
    return new SingleSession(
        () -> {
          BorrowedConnection borrowed = BorrowedConnection.from(source);
          return new Opened(new Session(borrowed.connection, prefix), borrowed);
        });
  }

  @Override
  public <T> T use(Session.Work<T> work) throws SQLException {
    lock.lock();
    try {
      return work.run(session());
    } catch (SQLException e) {
      if (!SqlErrors.isConflict(e)) {
        disconnect();
      }
      throw e;
    } finally {
      lastUsed = System.nanoTime();
      lock.unlock();
    }
  }

  @Override
  public void close() {
    lock.lock();
    try {
      closed = true;
      disconnect();
    } finally {
      lock.unlock();
    }
  }

  private Session session() throws SQLException {
    if (closed) {
      throw new SQLException("it has been closed");
    }
    if (opened != null
        && System.nanoTime() - lastUsed > TRUSTED_IDLE_NANOS
        && !opened.session().connection.isValid(CHECK_SECONDS)) {
      disconnect();
    }
    if (opened == null) {
      opened = opener.open();
    }
    return opened.session();
  }

  private void disconnect() {
    try {
      if (opened != null) {
        opened.closer().close();
      }
    } catch (Exception e) {
      log.debug("A connection did not close cleanly", e);
    }
    opened = null;
  }
}
