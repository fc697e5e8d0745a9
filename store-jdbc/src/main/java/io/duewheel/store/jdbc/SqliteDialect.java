package io.duewheel.store.jdbc;

import io.duewheel.store.Chunks;
import io.duewheel.store.Position;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** SQLite. It has one writer at a time, so there are no row locks to skip. */
final class SqliteDialect extends ListDialect {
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
   * A few rows to a statement: enough to spread its cost, and few enough shapes to keep prepared.
   */
  @Override
  void insert(Session session, String into, List<? extends List<?>> rows, String ending)
      throws SQLException {
    for (List<? extends List<?>> chunk : Chunks.of(rows, 20)) {
      session.update(Sql.of("INSERT INTO " + into + " VALUES ").addRows(chunk).add(ending));
    }
  }
}
