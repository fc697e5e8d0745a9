package io.duewheel.store.jdbc;

import io.duewheel.store.Claim;
import io.duewheel.store.Range;
import io.duewheel.store.Renewal;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What differs between databases: mostly how a set of values gets into one statement. */
interface Dialect {

  /** The folder of its migrations. */
  String name();

  /** The table that holds the jobs in this stage. */
  JobTable tableOf(Stage stage);

  /** An expression for the store's time, fixed for the length of a statement. */
  Sql now();

  /** A null that a union takes for a column of bytes. */
  default String noBytes() {
    return "NULL";
  }

  /** A query for 1 if {@code duewheel_schema} exists, else 0. */
  String countSchemaTables();

  <T> T underSchemaLock(Session session, Session.Work<T> work) throws SQLException;

  /** Runs a query that only reads. */
  default void query(Session session, Sql query, Session.RowReader reader) throws SQLException {
    session.run(query, reader);
  }

  /** A condition, to follow a column of ids. */
  Sql isAmongIds(List<UUID> ids);

  /** A condition, to follow a column of bytes. */
  Sql isAmongBytes(List<byte[]> values);

  /** A table, held to its primary key where the planner might scan it for a long list of keys. */
  default String byKey(String table) {
    return table;
  }

  /** How many values such a condition, or ranges a query, may have. */
  int mostPerStatement();

  UUID id(ResultSet row, int column) throws SQLException;

  /**
   * A query for (index, sort_at, id, {@link #noBytes}) of each job in the ranges, which are all in
   * one table.
   */
  Sql positions(Map<Integer, Range> ranges, ShelfIds shelves);

  /** A query for (index, count) of each of the ranges, which are all in one table. */
  Sql counts(Map<Integer, Range> ranges, ShelfIds shelves);

  /** Applies the writes atomically, or returns false if a condition fails. */
  boolean commit(Session session, Writes writes) throws SQLException;

  /** Claims jobs. See {@link Store#claim}. */
  Claim claim(Session session, List<Take> takes, long token, ShelfIds shelves) throws SQLException;

  /** Renews leases. See {@link Store#renew}. */
  Renewal renew(Session session, List<StoredJob> jobs, long leaseMicros, long version)
      throws SQLException;
}
