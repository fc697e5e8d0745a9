package io.duewheel.store.jdbc;

import io.duewheel.store.Lane;
import io.duewheel.store.LaneIds;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** The two tables of jobs, which have the same columns. */
enum JobTable {
  LIVE("duewheel_jobs"),
  HISTORY("duewheel_history");

  static final String COLUMNS =
      "id, version, lane, stage, sort_at, lease, due_at, enqueued_at, payload, details";

  final String sqlName;

  JobTable(String sqlName) {
    this.sqlName = sqlName;
  }

  static JobTable of(Stage stage) {
    return stage.isHistory() ? HISTORY : LIVE;
  }

  /** Those of the jobs that belong in this table. */
  List<StoredJob> share(List<StoredJob> jobs) {
    return jobs.stream().filter(job -> of(job.stage()) == this).toList();
  }

  /** A job's values, in the order of {@link #COLUMNS}. */
  static List<Object> row(StoredJob job, LaneIds lanes) {
    return Arrays.asList(
        job.id(),
        job.version(),
        lanes.idOf(job.lane()),
        (long) job.stage().code(),
        job.at(),
        job.lease(),
        job.dueAt(),
        job.enqueuedAt(),
        job.payload(),
        job.details());
  }

  /** Reads a job from a row that starts with {@link #COLUMNS}, once its lane is known. */
  static Function<Lane, StoredJob> read(ResultSet row, UUID id) throws SQLException {
    long version = row.getLong(2);
    Stage stage = Stage.of(row.getInt(4));
    long at = row.getLong(5);
    long lease = row.getLong(6);
    long dueAt = row.getLong(7);
    long enqueuedAt = row.getLong(8);
    byte[] payload = row.getBytes(9);
    byte[] details = row.getBytes(10);
    return lane ->
        new StoredJob(id, version, lane, stage, at, lease, dueAt, enqueuedAt, payload, details);
  }
}
