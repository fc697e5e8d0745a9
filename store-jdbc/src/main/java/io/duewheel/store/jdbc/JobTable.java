package io.duewheel.store.jdbc;

import io.duewheel.store.Shelf;
import io.duewheel.store.StoredJob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** The tables of jobs. They have the same columns; see {@link Dialect#tableOf}. */
enum JobTable {
  LIVE("duewheel_jobs"),
  RUNNING("duewheel_running"),
  HISTORY("duewheel_history");

  static final String COLUMNS =
      "id, shelf, sort_at, version, lease, due_at, enqueued_at, payload, details";

  final String sqlName;

  JobTable(String sqlName) {
    this.sqlName = sqlName;
  }

  /** A job's values, in the order of {@link #COLUMNS}. */
  static List<Object> row(StoredJob job, ShelfIds shelves) {
    return Arrays.asList(
        job.id(),
        shelves.of(job),
        job.at(),
        job.version(),
        job.lease(),
        job.dueAt(),
        job.enqueuedAt(),
        job.payload(),
        job.details());
  }

  /** Reads a job from a row of {@link #COLUMNS}, to be completed once its shelf is known. */
  static Function<Shelf, StoredJob> read(ResultSet row, UUID id) throws SQLException {
    long at = row.getLong(3);
    long version = row.getLong(4);
    long lease = row.getLong(5);
    long dueAt = row.getLong(6);
    long enqueuedAt = row.getLong(7);
    byte[] payload = row.getBytes(8);
    byte[] details = row.getBytes(9);
    return shelf ->
        new StoredJob(
            id,
            version,
            shelf.lane(),
            shelf.stage(),
            at,
            lease,
            dueAt,
            enqueuedAt,
            payload,
            details);
  }
}
