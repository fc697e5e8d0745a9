package io.duewheel.store.jdbc;

import io.duewheel.store.Resources;
import io.duewheel.store.StoreSettings;
import java.sql.SQLException;

/** Brings the schema up to date, under a lock, so that many nodes can start at once. */
final class Migrator {
  /** The number of the last file in each dialect's folder. */
  static final int FORMAT = 1;

  private Migrator() {}

  static void prepare(Session session, Dialect dialect, String address, boolean createIfMissing)
      throws SQLException {
    int found = format(session, dialect);
    if (found == 0 && !createIfMissing) {
      throw StoreSettings.noStoreAt(address);
    }
    if (found < FORMAT) {
      found = dialect.underSchemaLock(session, locked -> migrate(locked, dialect));
    }
    StoreSettings.checkFormat(address, found, FORMAT);
  }

  private static int migrate(Session session, Dialect dialect) throws SQLException {
    session.execute("CREATE TABLE IF NOT EXISTS duewheel_schema (version INTEGER PRIMARY KEY)");
    int format = format(session, dialect);
    while (format < FORMAT) {
      format++;
      String script = Resources.text(Migrator.class, dialect.name() + "/" + format + ".sql");
      for (String statement : script.replaceAll("(?m)^--.*$", "").split(";", -1)) {
        if (!statement.isBlank()) {
          session.execute(statement.strip());
        }
      }
      session.update(Sql.of("INSERT INTO duewheel_schema (version) VALUES (?)", format));
    }
    return format;
  }

  private static int format(Session session, Dialect dialect) throws SQLException {
    boolean exists = session.number(Sql.of(dialect.countSchemaTables())) > 0;
    return exists ? (int) session.number(Sql.of("SELECT max(version) FROM duewheel_schema")) : 0;
  }
}
