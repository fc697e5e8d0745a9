package io.duewheel.store.jdbc;

import io.duewheel.store.Commit;
import io.duewheel.store.Position;
import io.duewheel.store.StoredJob;
import java.sql.SQLException;
import java.util.List;

/** MySQL and MariaDB. */
final class MySqlDialect extends ListDialect {
  /** Not by way of the session's zone, whose clocks repeat an hour each autumn. */
  private static final String NOW = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))";

  /** Lock names are server-wide, and at most 64 characters. */
  private static final String SCHEMA_LOCK = "SHA2(CONCAT(DATABASE(), '.duewheel_schema'), 256)";

  private static final int LOCK_TRIES = 60;

  /** With one more row, and every byte escaped, a statement still fits a 16 MB packet. */
  private static final int STATEMENT_BYTES = 2 << 20;

  /** Up to this many rows, saving a round trip matters more than the cost of each row. */
  private static final int FEW = 50;

  private final boolean readCommitted;

  /** Takes whether sessions are known to be in READ COMMITTED. The default level locks gaps. */
  MySqlDialect(boolean readCommitted) {
    this.readCommitted = readCommitted;
  }

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public Sql now() {
    return Sql.of(NOW);
  }

  @Override
  public String countSchemaTables() {
    return "SELECT count(*) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'duewheel_schema'";
  }

  @Override
  public <T> T underSchemaLock(Session session, Session.Work<T> work) throws SQLException {
    if (session.number(Sql.of("SELECT DATABASE() IS NULL")) == 1) {
      throw new SQLException("no database is named; add one, as in mysql://HOST/DATABASE");
    }
    // Short waits, so that each answer comes within the socket's timeout.
    for (int tries = 0;
        session.number(Sql.of("SELECT GET_LOCK(" + SCHEMA_LOCK + ", 5)")) != 1;
        tries++) {
      if (tries == LOCK_TRIES) {
        throw new SQLException("another process has been migrating the schema for five minutes");
      }
    }
    try {
      return work.run(session);
    } finally {
      session.execute("DO RELEASE_LOCK(" + SCHEMA_LOCK + ")");
    }
  }

  @Override
  public boolean commit(Session session, Writes writes) throws SQLException {
    boolean few = writes.isOnlyInserts() && writes.commit().inserts().size() <= FEW;
    return few ? insertFew(session, writes) : super.commit(session, writes);
  }

  @Override
  void begin(Session session) throws SQLException {
    if (!readCommitted) {
      session.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }
    session.execute("START TRANSACTION");
  }

  @Override
  long time(Session session) throws SQLException {
    return session.number(Sql.of("SELECT " + NOW));
  }

  @Override
  Sql branch(Sql query) {
    return Sql.of("(").add(query).add(")");
  }

  /** The order must come from the index: a filesort would lock every candidate row. */
  @Override
  String byShelf(JobTable table) {
    return table.sqlName + " FORCE INDEX (shelf)";
  }

  @Override
  public String byKey(String table) {
    return table + " FORCE INDEX (PRIMARY)";
  }

  /** Only the multi-table form takes an index hint. */
  @Override
  String deleteFrom(String table) {
    return "DELETE " + table + " FROM " + byKey(table);
  }

  /** Spelled out, as a row comparison gets no index range here. */
  @Override
  Sql startingAt(Position from, boolean backwards) {
    String condition =
        backwards
            ? "(sort_at < ? OR (sort_at = ? AND id <= ?))"
            : "(sort_at > ? OR (sort_at = ? AND id >= ?))";
    return Sql.of(condition, from.at(), from.at(), from.id());
  }

  @Override
  String skipLocked() {
    return " FOR UPDATE SKIP LOCKED";
  }

  @Override
  String unlessPresent() {
    return " ON DUPLICATE KEY UPDATE id = id";
  }

  @Override
  void insert(Session session, String into, List<? extends List<?>> rows, String ending)
      throws SQLException {
    int start = 0;
    long bytes = 0;
    for (int end = 1; end <= rows.size(); end++) {
      bytes +=
          rows.get(end - 1).stream()
              .mapToLong(value -> value instanceof byte[] blob ? blob.length : Long.BYTES)
              .sum();
      if (end == rows.size() || bytes > STATEMENT_BYTES) {
        send(session, Sql.of("INSERT INTO " + into + " VALUES "), rows.subList(start, end), ending);
        start = end;
        bytes = 0;
      }
    }
  }

  /** Only MariaDB's driver and server together send a batch in bulk, with nothing to parse. */
  private static void send(Session session, Sql start, List<? extends List<?>> rows, String ending)
      throws SQLException {
    if (rows.size() > FEW
        && session.connection.getMetaData().getDatabaseProductName().equals("MariaDB")) {
      session.batch(start.addList(rows.get(0)).add(ending).text(), rows);
    } else {
      session.update(start.addRows(rows).add(ending));
    }
  }

  /**
   * One statement, in which a value may use the columns before it. VALUES has no WHERE, so the
   * first job's version comes from a subquery that has two rows, and fails, if that job is in the
   * history.
   */
  private static boolean insertFew(Session session, Writes writes) throws SQLException {
    Sql insert =
        Sql.of(
                "INSERT INTO duewheel_jobs (version, lease, id, shelf, enqueued_at, due_at, sort_at, payload, details)")
            .add(
                " VALUES ((SELECT 0 UNION ALL SELECT 0 FROM duewheel_history WHERE id = ?)",
                writes.firstNewId());
    String start = "";
    for (Commit.Insert one : writes.commit().inserts()) {
      StoredJob job = one.job();
      insert
          .add(start + ", 0, ?, ?, " + NOW, job.id(), writes.shelves().of(job))
          .add(
              ", GREATEST(?, enqueued_at + ?), due_at, ?, ?)",
              job.dueAt(),
              one.delay(),
              job.payload(),
              job.details());
      start = ", (0";
    }
    session.update(insert);
    return true;
  }
}
