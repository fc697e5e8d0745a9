package io.duewheel.store.jdbc;

import io.duewheel.store.Chunks;
import io.duewheel.store.Claim;
import io.duewheel.store.IdBytes;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Renewal;
import io.duewheel.store.Shelf;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The SQL that MySQL and SQLite share. They have no arrays, so sets go in as lists of parameters.
 */
abstract class ListDialect implements Dialect {

  /** Begins a transaction that will write. */
  abstract void begin(Session session) throws SQLException;

  /** The store's time, from within a transaction. */
  abstract long time(Session session) throws SQLException;

  /** Makes a query with its own order and limit fit to stand in a union. */
  abstract Sql branch(Sql query);

  /** A table, held to its shelf index. Planners guess badly on a table that keeps emptying. */
  abstract String byShelf(JobTable table);

  /** The start of a delete from a table, held to its primary key. */
  abstract String deleteFrom(String table);

  /** A condition on (sort_at, id) that an index can start from. */
  abstract Sql startingAt(Position from, boolean backwards);

  /** What ends a query that picks rows to update. */
  abstract String skipLocked();

  /** What ends an insert that may meet its own row. */
  abstract String unlessPresent();

  abstract void insert(Session session, String into, List<? extends List<?>> rows, String ending)
      throws SQLException;

  @Override
  public JobTable tableOf(Stage stage) {
    return stage.isHistory() ? JobTable.HISTORY : JobTable.LIVE;
  }

  @Override
  public Sql isAmongIds(List<UUID> ids) {
    return Sql.of("IN ").addList(ids);
  }

  @Override
  public Sql isAmongBytes(List<byte[]> values) {
    return Sql.of("IN ").addList(values);
  }

  /**
   * SQLite allows 500 parts in a union, three of which a peek needs for itself. MariaDB turns a
   * list of 1,000 into a join.
   */
  @Override
  public int mostPerStatement() {
    return 497;
  }

  @Override
  public UUID id(ResultSet row, int column) throws SQLException {
    return IdBytes.read(row.getBytes(column));
  }

  @Override
  public Sql positions(Map<Integer, Range> ranges, ShelfIds shelves) {
    return union(
        ranges.entrySet(),
        range -> branch(select(range.getKey() + ", sort_at, id, NULL", range.getValue(), shelves)));
  }

  @Override
  public Sql counts(Map<Integer, Range> ranges, ShelfIds shelves) {
    return union(
        ranges.entrySet(),
        range ->
            Sql.of("SELECT " + range.getKey() + ", count(*) FROM (")
                .add(select("1", range.getValue(), shelves))
                .add(") counted"));
  }

  @Override
  public boolean commit(Session session, Writes writes) throws SQLException {
    return session.orRollBack(
        open -> {
          begin(open);
          boolean held = write(open, writes);
          open.execute(held ? "COMMIT" : "ROLLBACK");
          return held;
        });
  }

  private boolean write(Session session, Writes writes) throws SQLException {
    if (!deleteMatching(session, "duewheel_records", "name", "value", writes.oldRecords())) {
      return false;
    }
    insert(session, "duewheel_records (name, value, due_at)", writes.newRecords(), "");
    for (Map.Entry<JobTable, List<StoredJob>> jobs :
        Writes.byTable(this, writes.commit().removals()).entrySet()) {
      if (!deleteMatching(
          session, jobs.getKey().sqlName, "id", "version", idsAndVersions(jobs.getValue()))) {
        return false;
      }
    }
    insert(session, "duewheel_lanes (id, name)", writes.laneRows(), unlessPresent());
    boolean inserts = !writes.commit().inserts().isEmpty();
    for (Map.Entry<JobTable, List<StoredJob>> jobs :
        Writes.byTable(this, writes.newRows(inserts ? time(session) : 0)).entrySet()) {
      List<List<Object>> rows =
          jobs.getValue().stream().map(job -> JobTable.row(job, writes.shelves())).toList();
      insert(session, jobs.getKey().sqlName + " (" + JobTable.COLUMNS + ")", rows, "");
    }
    // Asked last: until its insert, an earlier copy could have been on its way to the history.
    return !inserts
        || session.number(
                Sql.of("SELECT 1 FROM duewheel_history WHERE id = ?", writes.firstNewId()))
            == 0;
  }

  @Override
  public Claim claim(Session session, List<Take> takes, long token, ShelfIds shelves)
      throws SQLException {
    return inTransaction(
        session,
        open -> {
          long now = time(open);
          ClaimedRows rows = new ClaimedRows(this, takes, token, shelves);
          for (List<Take> chunk : Chunks.of(takes, mostPerStatement())) {
            open.run(union(chunk, take -> branch(selectDue(take, now, shelves))), rows);
          }
          Map<Long, List<UUID>> byLeaseEnd =
              rows.claim().jobs().stream()
                  .collect(
                      Collectors.groupingBy(
                          StoredJob::at, Collectors.mapping(StoredJob::id, Collectors.toList())));
          for (Map.Entry<Long, List<UUID>> jobs : byLeaseEnd.entrySet()) {
            Sql changes =
                Sql.of(
                    "shelf = shelf + ?, sort_at = ?, version = ?, lease = ?",
                    ShelfIds.WAITING_TO_RUNNING,
                    jobs.getKey(),
                    token,
                    token);
            update(open, changes, jobs.getValue());
          }
          return rows.claim();
        });
  }

  @Override
  public Renewal renew(Session session, List<StoredJob> jobs, long leaseMicros, long version)
      throws SQLException {
    return inTransaction(
        session,
        open -> {
          long until = time(open) + leaseMicros;
          List<UUID> unchanged = new ArrayList<>();
          for (List<List<Object>> chunk : Chunks.of(idsAndVersions(jobs), mostPerStatement())) {
            Sql query =
                Sql.of("SELECT id FROM " + byKey(JobTable.LIVE.sqlName) + " WHERE ")
                    .add(matching("id", "version", chunk));
            open.run(query.add(skipLocked()), row -> unchanged.add(id(row, 1)));
          }
          update(open, Sql.of("sort_at = ?, version = ?", until, version), unchanged);
          return new Renewal(until, Set.copyOf(unchanged));
        });
  }

  final <T> T inTransaction(Session session, Session.Work<T> work) throws SQLException {
    return session.orRollBack(
        open -> {
          begin(open);
          T result = work.run(open);
          open.execute("COMMIT");
          return result;
        });
  }

  private Sql selectDue(Take take, long now, ShelfIds shelves) {
    Range due = new Range(take.lane().shelf(Stage.WAITING), take.from(), now, take.count(), false);
    return Sql.of("SELECT " + ClaimedRows.COLUMNS + ", ?", now + take.leaseMicros())
        .add(from(due, shelves))
        .add(skipLocked());
  }

  private Sql select(String columns, Range range, ShelfIds shelves) {
    return Sql.of("SELECT " + columns).add(from(range, shelves));
  }

  private Sql from(Range range, ShelfIds shelves) {
    Shelf shelf = range.shelf();
    return Sql.of(" FROM " + byShelf(tableOf(shelf.stage())))
        .add(" WHERE shelf = ? AND ", shelves.of(shelf))
        .add(startingAt(range.from(), range.backwards()))
        .add(
            range.backwards()
                ? " AND sort_at >= ? ORDER BY sort_at DESC, id DESC LIMIT ?"
                : " AND sort_at <= ? ORDER BY sort_at, id LIMIT ?",
            range.until(),
            range.limit());
  }

  private void update(Session session, Sql changes, List<UUID> ids) throws SQLException {
    for (List<UUID> chunk : Chunks.of(ids, mostPerStatement())) {
      session.update(
          Sql.of("UPDATE " + byKey(JobTable.LIVE.sqlName) + " SET ")
              .add(changes)
              .add(" WHERE id IN ")
              .addList(chunk));
    }
  }

  private boolean deleteMatching(
      Session session, String table, String key, String value, List<List<Object>> pairs)
      throws SQLException {
    for (List<List<Object>> chunk : Chunks.of(pairs, mostPerStatement())) {
      if (session.update(Sql.of(deleteFrom(table) + " WHERE ").add(matching(key, value, chunk)))
          != chunk.size()) {
        return false;
      }
    }
    return true;
  }

  /** The keys stand alone as well, since that is the form that every planner takes to an index. */
  private static Sql matching(String key, String value, List<List<Object>> pairs) {
    Sql condition = Sql.of(key + " IN ").addList(pairs.stream().map(pair -> pair.get(0)).toList());
    Object first = pairs.get(0).get(1);
    return pairs.stream().allMatch(pair -> pair.get(1).equals(first))
        ? condition.add(" AND " + value + " = ?", first)
        : condition.add(" AND (" + key + ", " + value + ") IN (").addRows(pairs).add(")");
  }

  private static List<List<Object>> idsAndVersions(List<StoredJob> jobs) {
    return jobs.stream().map(job -> List.<Object>of(job.id(), job.version())).toList();
  }

  private static <T> Sql union(Collection<T> parts, Function<T, Sql> query) {
    Sql union = new Sql();
    String separator = "";
    for (T part : parts) {
      union.add(separator).add(query.apply(part));
      separator = " UNION ALL ";
    }
    return union;
  }
}
