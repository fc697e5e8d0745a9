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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A commit on PostgreSQL, in two round trips: all that has a condition, and if every count is
 * right, the jobs' new rows and COMMIT. New jobs on their own take one.
 */
final class PostgresCommit {
  private static final String DELETE_RECORDS =
      """
      DELETE FROM duewheel_records record
      USING unnest(?::bytea[], ?::bytea[]) AS seen (name, value)
      WHERE record.name = seen.name AND record.value = seen.value""";

  private static final String INSERT_RECORDS =
      """
      INSERT INTO duewheel_records (name, value, due_at)
      SELECT unnest(?::bytea[]), unnest(?::bytea[]), nullif(unnest(?::bigint[]), -1)
      ON CONFLICT DO NOTHING""";

  /** The ids come sorted by version, so that each version's share is one index scan. */
  private static final String DELETE_JOBS =
      """
      DELETE FROM %s job
      USING unnest(?::bigint[], ?::bigint[], ?::bigint[]) AS seen (version, first, last)
      WHERE job.id = ANY ((?::uuid[])[seen.first:seen.last]) AND job.version = seen.version""";

  private static final String INSERT_LANES =
      """
      INSERT INTO duewheel_lanes (id, name) SELECT unnest(?::bigint[]), unnest(?::bytea[])
      ON CONFLICT DO NOTHING""";

  /** A resend waits here for its original, so that the next statement sees what that did. */
  private static final String AWAIT_ORIGINAL = "SELECT WHERE pg_advisory_xact_lock(?) IS NULL;\n";

  private static final String IS_NEW =
      """
      NOT EXISTS (
        SELECT FROM duewheel_jobs WHERE id = (?::uuid[])[1]
        UNION ALL SELECT FROM duewheel_running WHERE id = (?::uuid[])[1]
        UNION ALL SELECT FROM duewheel_history WHERE id = (?::uuid[])[1])""";

  private static final String INSERT_STAMPED =
      """
      INSERT INTO duewheel_jobs (%2$s)
      SELECT id, shelf, greatest(due_at, %1$s + delay), 0, 0,
             greatest(due_at, %1$s + delay), %1$s, payload, details
      FROM
      """
          .formatted(PostgresDialect.NOW, JobTable.COLUMNS);

  /** For a batch this is faster than COPY. */
  private static final String ROWS =
      """
      SELECT unnest(?::uuid[]), unnest(?::bigint[]), unnest(?::bigint[]),
             unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]),
             unnest(?::bigint[]), unnest(?::bytea[]), unnest(?::bytea[]);
      """;

  private static final int ANY_COUNT = -1;

  private final Dialect dialect;
  private final Writes writes;
  private final Sql conditional = Sql.of(PostgresDialect.BEGIN);
  private final List<Integer> expectedCounts = new ArrayList<>();

  PostgresCommit(Dialect dialect, Writes writes) {
    this.dialect = dialect;
    this.writes = writes;
  }

  boolean run(Session session) throws SQLException {
    return writes.isOnlyInserts()
        ? insertStamped(session)
        : session.orRollBack(this::inTransaction);
  }

  private boolean insertStamped(Session session) throws SQLException {
    List<Commit.Insert> inserts = writes.commit().inserts();
    List<StoredJob> jobs = inserts.stream().map(Commit.Insert::job).toList();
    Session.Parameter first = firstId();
    Sql insert =
        awaitOriginal()
            .add(INSERT_STAMPED)
            .add("(SELECT unnest(?::uuid[]), ", ids(jobs, StoredJob::id))
            .add(PostgresArrays.column(numbers(jobs, writes.shelves()::of)).add(", "))
            .add(PostgresArrays.column(numbers(jobs, StoredJob::dueAt)).add(", "))
            .add(PostgresArrays.column(numbers(inserts, Commit.Insert::delay)).add(", "))
            .add(PostgresArrays.column(bytes(jobs, StoredJob::payload)).add(", "))
            .add(PostgresArrays.column(bytes(jobs, StoredJob::details)))
            .add(
                ") job (id, shelf, due_at, delay, payload, details) WHERE " + IS_NEW,
                first,
                first,
                first);
    return session.update(insert) > 0;
  }

  private boolean inTransaction(Session session) throws SQLException {
    addRecords();
    Writes.byTable(dialect, writes.commit().removals()).forEach(this::addRemovals);
    addLanes(writes.laneRows());
    boolean inserts = !writes.commit().inserts().isEmpty();
    if (inserts) {
      Session.Parameter first = firstId();
      conditional
          .add(awaitOriginal())
          .add("SELECT " + PostgresDialect.NOW + " WHERE " + IS_NEW, first, first, first);
    }
    List<Long> nowIfNew = new ArrayList<>();
    List<Integer> counts = session.run(conditional, row -> nowIfNew.add(row.getLong(1)));
    if (!areExpected(counts) || (inserts && nowIfNew.isEmpty())) {
      session.execute("ROLLBACK");
      return false;
    }
    Sql rest = new Sql();
    Writes.byTable(dialect, writes.newRows(inserts ? nowIfNew.get(0) : 0))
        .forEach((table, jobs) -> rest.add(insertRows(table, jobs)));
    session.run(rest.add("COMMIT"), row -> {});
    return true;
  }

  private Sql insertRows(JobTable table, List<StoredJob> jobs) {
    return Sql.of(
        "INSERT INTO " + table.sqlName + " (" + JobTable.COLUMNS + ") " + ROWS,
        ids(jobs, StoredJob::id),
        numbers(jobs, writes.shelves()::of),
        numbers(jobs, StoredJob::at),
        numbers(jobs, StoredJob::version),
        numbers(jobs, StoredJob::lease),
        numbers(jobs, StoredJob::dueAt),
        numbers(jobs, StoredJob::enqueuedAt),
        bytes(jobs, StoredJob::payload),
        bytes(jobs, StoredJob::details));
  }

  /** The first count is that of BEGIN. */
  private boolean areExpected(List<Integer> counts) {
    return IntStream.range(0, expectedCounts.size())
        .allMatch(
            i ->
                expectedCounts.get(i) == ANY_COUNT
                    || expectedCounts.get(i).equals(counts.get(i + 1)));
  }

  private void addRecords() {
    List<List<Object>> old = writes.oldRecords();
    if (!old.isEmpty()) {
      expect(old.size(), Sql.of(DELETE_RECORDS, column(old, 0), column(old, 1)));
    }
    List<List<@Nullable Object>> added = writes.newRecords();
    if (!added.isEmpty()) {
      long[] dueAt = numbers(added, row -> (Long) requireNonNullElse(row.get(2), -1L));
      expect(added.size(), Sql.of(INSERT_RECORDS, column(added, 0), column(added, 1), dueAt));
    }
  }

  private void addRemovals(JobTable table, List<StoredJob> unsorted) {
    List<StoredJob> jobs =
        unsorted.stream().sorted(Comparator.comparingLong(StoredJob::version)).toList();
    Map<Long, Integer> first = new LinkedHashMap<>();
    Map<Long, Integer> last = new LinkedHashMap<>();
    for (int i = 0; i < jobs.size(); i++) {
      first.putIfAbsent(jobs.get(i).version(), i + 1);
      last.put(jobs.get(i).version(), i + 1);
    }
    expect(
        jobs.size(),
        Sql.of(
            DELETE_JOBS.replace("%s", table.sqlName),
            numbers(first.keySet(), version -> version),
            numbers(first.values(), index -> index),
            numbers(last.values(), index -> index),
            ids(jobs, StoredJob::id)));
  }

  private void addLanes(List<List<Object>> lanes) {
    if (!lanes.isEmpty()) {
      expect(
          ANY_COUNT,
          Sql.of(INSERT_LANES, numbers(lanes, row -> (Long) row.get(0)), column(lanes, 1)));
    }
  }

  private void expect(int count, Sql statement) {
    conditional.add(statement).add(";\n");
    expectedCounts.add(count);
  }

  private Sql awaitOriginal() {
    return Sql.of(AWAIT_ORIGINAL, writes.firstNewId().getLeastSignificantBits());
  }

  private Session.Parameter firstId() {
    return ids(List.of(writes.firstNewId()), id -> id);
  }

  private static byte[][] column(List<? extends List<?>> rows, int index) {
    return bytes(rows, row -> (byte[]) requireNonNull(row.get(index)));
  }
}
