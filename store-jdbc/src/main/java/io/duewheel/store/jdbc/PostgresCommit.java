package io.duewheel.store.jdbc;

import static io.duewheel.store.jdbc.PostgresArrays.bytes;
import static io.duewheel.store.jdbc.PostgresArrays.ids;
import static io.duewheel.store.jdbc.PostgresArrays.numbers;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.duewheel.store.Commit;
import io.duewheel.store.StoredJob;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A commit on PostgreSQL: its statements in one round trip, then COMMIT if every count is right.
 */
final class PostgresCommit {
  private static final String DELETE_RECORDS =
      """
      DELETE FROM duewheel_records record USING unnest(?::bytea[], ?::bytea[]) AS old_record (name, value)
      WHERE record.name = old_record.name AND record.value = old_record.value""";

  private static final String INSERT_RECORDS =
      """
      INSERT INTO duewheel_records (name, value, due_at)
      SELECT name, value, nullif(due_at, -1) FROM unnest(?::bytea[], ?::bytea[], ?::bigint[]) AS record (name, value, due_at)
      ON CONFLICT DO NOTHING""";

  private static final String REMOVE =
      """
       job USING unnest(?::uuid[], ?::bigint[]) AS seen (id, version)
      WHERE job.id = seen.id AND job.version = seen.version""";

  /** A failed removal leaves its row in place, and should not show as an error in the log. */
  private static final String PUT =
      """
       (%s)
      SELECT unnest(?::uuid[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]),
             unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bytea[]), unnest(?::bytea[])"""
          .formatted(JobTable.COLUMNS);

  private static final String INSERT =
      """
      INSERT INTO duewheel_jobs (%2$s)
      SELECT id, 0, lane, stage, greatest(due_at, %1$s + delay), 0, greatest(due_at, %1$s + delay), %1$s, payload, details
      FROM (SELECT unnest(?::uuid[]) AS id, unnest(?::bigint[]) AS lane, unnest(?::bigint[]) AS stage,
                   unnest(?::bigint[]) AS due_at, unnest(?::bigint[]) AS delay,
                   unnest(?::bytea[]) AS payload, unnest(?::bytea[]) AS details) job
      WHERE NOT EXISTS (SELECT FROM duewheel_history WHERE id = ?::uuid)"""
          .formatted(PostgresDialect.NOW, JobTable.COLUMNS);

  private static final String INSERT_LANES =
      "INSERT INTO duewheel_lanes (id, name) SELECT unnest(?::bigint[]), unnest(?::bytea[]) ON CONFLICT DO NOTHING";

  private static final int ANY_COUNT = -1;

  private final Writes writes;
  private final List<Sql> statements = new ArrayList<>();
  private final List<Integer> expectedCounts = new ArrayList<>();

  PostgresCommit(Writes writes) {
    this.writes = writes;
    addRecords();
    for (JobTable table : JobTable.values()) {
      addRemovals(table, writes.removals(table));
    }
    for (JobTable table : JobTable.values()) {
      addPuts(table, table.share(writes.commit().puts()));
    }
    addLanes(writes.laneRows());
    addInserts(writes.commit().inserts());
  }

  boolean run(Session session) throws SQLException {
    if (writes.isInsertOnly()) {
      return session.update(statements.get(0)) > 0;
    }
    Sql all = Sql.of(PostgresDialect.BEGIN);
    statements.forEach(statement -> all.add(statement).add(";\n"));
    return session.orRollBack(
        open -> {
          List<Integer> counts = open.run(all, row -> {});
          boolean held = matches(counts.subList(counts.size() - statements.size(), counts.size()));
          open.execute(held ? "COMMIT" : "ROLLBACK");
          return held;
        });
  }

  private boolean matches(List<Integer> counts) {
    return IntStream.range(0, counts.size())
        .allMatch(
            i -> expectedCounts.get(i) == ANY_COUNT || expectedCounts.get(i).equals(counts.get(i)));
  }

  private void addRecords() {
    List<List<Object>> old = writes.oldRecords();
    add(old.size(), () -> Sql.of(DELETE_RECORDS, column(old, 0), column(old, 1)));
    List<List<@Nullable Object>> added = writes.newRecords();
    add(
        added.size(),
        () ->
            Sql.of(
                INSERT_RECORDS,
                column(added, 0),
                column(added, 1),
                numbers(added, row -> (Long) requireNonNullElse(row.get(2), -1L))));
  }

  private void addRemovals(JobTable table, List<StoredJob> jobs) {
    add(
        jobs.size(),
        () ->
            Sql.of(
                "DELETE FROM " + table.sqlName + " " + REMOVE,
                ids(jobs, StoredJob::id),
                numbers(jobs, StoredJob::version)));
  }

  private void addPuts(JobTable table, List<StoredJob> jobs) {
    add(
        jobs.size(),
        () ->
            Sql.of(
                "INSERT INTO "
                    + table.sqlName
                    + PUT
                    + (table == JobTable.LIVE ? " ON CONFLICT DO NOTHING" : ""),
                ids(jobs, StoredJob::id),
                numbers(jobs, StoredJob::version),
                numbers(jobs, job -> writes.lanes().idOf(job.lane())),
                numbers(jobs, job -> job.stage().code()),
                numbers(jobs, StoredJob::at),
                numbers(jobs, StoredJob::lease),
                numbers(jobs, StoredJob::dueAt),
                numbers(jobs, StoredJob::enqueuedAt),
                bytes(jobs, StoredJob::payload),
                bytes(jobs, StoredJob::details)));
  }

  private void addLanes(List<List<Object>> lanes) {
    if (!lanes.isEmpty()) {
      add(
          ANY_COUNT,
          () -> Sql.of(INSERT_LANES, numbers(lanes, row -> (Long) row.get(0)), column(lanes, 1)));
    }
  }

  private void addInserts(List<Commit.Insert> inserts) {
    List<StoredJob> jobs = inserts.stream().map(Commit.Insert::job).toList();
    add(
        jobs.size(),
        () ->
            Sql.of(
                INSERT,
                ids(jobs, StoredJob::id),
                numbers(jobs, job -> writes.lanes().idOf(job.lane())),
                numbers(jobs, job -> job.stage().code()),
                numbers(jobs, StoredJob::dueAt),
                numbers(inserts, Commit.Insert::delay),
                bytes(jobs, StoredJob::payload),
                bytes(jobs, StoredJob::details),
                jobs.get(0).id().toString()));
  }

  private void add(int expectedCount, Supplier<Sql> statement) {
    if (expectedCount != 0) {
      statements.add(statement.get());
      expectedCounts.add(expectedCount);
    }
  }

  private static byte[][] column(List<? extends List<?>> rows, int index) {
    return bytes(rows, row -> (byte[]) requireNonNull(row.get(index)));
  }
}
