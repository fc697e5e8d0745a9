package io.duewheel.store.jdbc;

import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** Opens an SQLite file in WAL mode, with one connection that writes and one that reads. */
final class SqliteDatabase {
  private static final String IN_MEMORY = ":memory:";

  /** SQLite's own waits grow to 100 ms, in which a busy process would always win the lock again. */
  private static final long BUSY_PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(400);

  private SqliteDatabase() {}

  static Database open(StoreUrl url, StoreSettings settings) {
    if (url.path().isEmpty()) {
      throw new IllegalArgumentException("the store URL names no file; write sqlite:PATH");
    }
    for (String name : url.parameters().keySet()) {
      if (!name.equals(StoreUrl.PREFIX)) {
        throw new IllegalArgumentException(
            "an sqlite: URL takes no parameter but prefix, so not " + name);
      }
    }
    return open(url.path(), url.toString(), settings);
  }

  /** Opens the same file, since the application's connections may not be set up for durability. */
  static Database behind(DataSource source, StoreSettings settings) throws SQLException {
    List<String> files = new ArrayList<>();
    try (Connection connection = source.getConnection()) {
      new Session(connection, settings.prefix())
          .run(Sql.of("PRAGMA database_list"), row -> files.add(row.getString("file")));
    }
    if (files.get(0).isEmpty()) {
      throw new IllegalArgumentException(
          "an SQLite data source must be on a file; or open sqlite::memory:");
    }
    return open(files.get(0), "sqlite:" + files.get(0), settings);
  }

  private static Database open(String path, String address, StoreSettings settings) {
    Dialect dialect = new SqliteDialect(settings.sqliteClock());
    if (path.equals(IN_MEMORY)) {
      Sessions only = new SingleSession(() -> connect(IN_MEMORY, settings));
      return new Database(address, dialect, only, only, only, Hints.NONE);
    }
    Path file = Path.of(path).toAbsolutePath();
    if (!settings.createIfMissing() && !Files.exists(file)) {
      throw StoreSettings.noStoreAt(address);
    }
    SingleSession.Opener opener = () -> connect(file.toString(), settings);
    Sessions writer = new SingleSession(opener);
    Hints hints = (lanes, listener) -> new SqliteWatch(opener, listener).start();
    return new Database(address, dialect, new SingleSession(opener), writer, writer, hints);
  }

  private static SingleSession.Opened connect(String file, StoreSettings settings)
      throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setGetGeneratedKeys(false);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    Connection connection = config.createConnection("jdbc:sqlite:" + file);
    try {
      BusyHandler.setHandler(connection, new PatientWait());
      Session session = new SqliteSession(connection, settings.prefix());
      // A command that only looks must leave someone else's database as it is.
      if (settings.createIfMissing()) {
        enableWal(session);
      }
      session.execute("PRAGMA synchronous = FULL");
      session.execute("PRAGMA cache_size = -32768");
      session.execute("PRAGMA temp_store = MEMORY");
      return new SingleSession.Opened(session, connection);
    } catch (SQLException e) {
      try (connection) {
        throw e;
      }
    }
  }

  /** Processes that race to change the mode are refused at once, without the busy handler. */
  private static void enableWal(Session session) throws SQLException {
    long deadline = System.nanoTime() + StoreSettings.CALL_TIMEOUT.toNanos();
    while (true) {
      try {
        session.execute("PRAGMA journal_mode = WAL");
        return;
      } catch (SQLException e) {
        if (!SqlErrors.isBusy(e) || System.nanoTime() - deadline > 0) {
          throw e;
        }
        LockSupport.parkNanos(BUSY_PAUSE_NANOS);
      }
    }
  }

  private static final class PatientWait extends BusyHandler {
    private long deadline;

    @Override
    protected int callback(int earlierCalls) {
      if (earlierCalls == 0) {
        deadline = System.nanoTime() + StoreSettings.CALL_TIMEOUT.toNanos();
      }
      LockSupport.parkNanos(BUSY_PAUSE_NANOS);
      return System.nanoTime() - deadline < 0 ? 1 : 0;
    }
  }
}
