package io.duewheel.store.jdbc;

import io.duewheel.store.Chunks;
import io.duewheel.store.Position;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** SQLite. It has one writer at a time, so there are no row locks to skip. */
final class SqliteDialect extends ListDialect {
  private static final int ROWS_PER_INSERT = 50;

  /** We roll back on any failure, so SQLite need not keep what would undo a single statement. */
  private static final String INSERT = "INSERT OR FAIL INTO ";

  private final Clock clock;

  SqliteDialect(Clock clock) {
    this.clock = clock;
  }

  @Override
  public String name() {
    return "sqlite";
  }

  @Override
  public Sql now() {
    return Sql.of("?", time());
  }

  @Override
  public String countSchemaTables() {
    return "SELECT count(*) FROM sqlite_master WHERE name = 'duewheel_schema'";
  }

  @Override
  public <T> T underSchemaLock(Session session, Session.Work<T> work) throws SQLException {
    return inTransaction(session, work);
  }

  /** A transaction that began by reading could fail, without waiting, when it came to write. */
  @Override
  void begin(Session session) throws SQLException {
    session.execute("BEGIN IMMEDIATE");
  }

  @Override
  long time(Session session) {
    return time();
  }

  private long time() {
    Instant now = clock.instant();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
  }

  @Override
  Sql branch(Sql query) {
    return Sql.of("SELECT * FROM (").add(query).add(")");
  }

  @Override
  String byShelf(JobTable table) {
    return table.sqlName + " INDEXED BY " + table.sqlName + "_shelf";
  }

  @Override
  public String byKey(String table) {
    return table + " INDEXED BY sqlite_autoindex_" + table + "_1";
  }

  @Override
  String deleteFrom(String table) {
    return "DELETE FROM " + byKey(table);
  }

  @Override
  Sql startingAt(Position from, boolean backwards) {
    return Sql.of(
        backwards ? "(sort_at, id) <= (?, ?)" : "(sort_at, id) >= (?, ?)", from.at(), from.id());
  }

  @Override
  String skipLocked() {
    return "";
  }

  @Override
  String unlessPresent() {
    return " ON CONFLICT DO NOTHING";
  }

  /**
   * Binding is the driver's main cost, so a value that all the rows share is bound once. Statements
   * have a fixed number of rows, so that few shapes need to be kept prepared.
   */
  @Override
  void insert(Session session, String into, List<? extends List<?>> rows, String ending)
      throws SQLException {
    if (rows.size() < ROWS_PER_INSERT) {
      if (!rows.isEmpty()) {
        session.update(Sql.of(INSERT + into + " VALUES ").addRows(rows).add(ending));
      }
      return;
    }
    SharedColumns columns = new SharedColumns(rows);
    String text = INSERT + into + " VALUES " + numberedRows(columns) + ending;
    for (List<? extends List<?>> chunk : Chunks.of(rows, ROWS_PER_INSERT)) {
      if (chunk.size() < ROWS_PER_INSERT) {
        insert(session, into, chunk, ending);
      } else {
        List<@Nullable Object> values = columns.sharedValues();
        chunk.forEach(row -> columns.addOwnValues(row, values));
        session.update(Sql.of(text, values.toArray()));
      }
    }
  }

  /** Rows of numbered parameters, of which the shared ones come first. */
  private static String numberedRows(SharedColumns columns) {
    StringJoiner rows = new StringJoiner(",");
    int own = columns.sharedValues().size();
    for (int i = 0; i < ROWS_PER_INSERT; i++) {
      StringJoiner row = new StringJoiner(",", "(", ")");
      for (int column = 0, shared = 0; column < columns.count(); column++) {
        row.add("?" + (columns.isShared(column) ? ++shared : ++own));
      }
      rows.add(row.toString());
    }
    return rows.toString();
  }
}
