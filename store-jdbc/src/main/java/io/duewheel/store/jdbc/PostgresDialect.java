package io.duewheel.store.jdbc;

import static io.duewheel.store.jdbc.PostgresArrays.ids;
import static io.duewheel.store.jdbc.PostgresArrays.numbers;

import io.duewheel.store.Claim;
import io.duewheel.store.Range;
import io.duewheel.store.Renewal;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** PostgreSQL. Sets go in as arrays, and a transaction's statements travel in one round trip. */
final class PostgresDialect implements Dialect {
  /**
   * Unlike {@code now()} it moves within a transaction; unlike the clock's, an index can use it.
   */
  static final String NOW =
      "(SELECT (date_part('epoch', statement_timestamp()) * 1000000)::bigint)";

  /**
   * Statistics mislead on a table that swings between empty and millions of rows, so the planner is
   * left no choice but index lookups in nested loops. The timeouts keep a frozen client from
   * holding locks. All of it ends with the transaction, so a pooler may hand the connection on.
   */
  static final String BEGIN =
      """
      BEGIN ISOLATION LEVEL READ COMMITTED;
      SELECT WHERE concat(
        set_config('enable_seqscan', 'off', true),
        set_config('enable_bitmapscan', 'off', true),
        set_config('enable_hashjoin', 'off', true),
        set_config('enable_mergejoin', 'off', true),
        set_config('enable_sort', 'off', true),
        set_config('jit', 'off', true),
        set_config('plan_cache_mode', 'force_generic_plan', true),
        set_config('lock_timeout', '1s', true),
        set_config('idle_in_transaction_session_timeout', '10s', true)) = '';
      """;

  /** ARRAY runs its subquery once. IN could run it again, and lease more than was asked for. */
  private static final String CLAIM =
      """
      WITH taken AS (
        DELETE FROM duewheel_jobs
        WHERE ctid = ANY (ARRAY(
          SELECT job.ctid
          FROM unnest(?::bigint[], ?::bigint[], ?::uuid[], ?::bigint[]) AS take (shelf, from_at, from_id, count),
               LATERAL (
                 SELECT ctid FROM duewheel_jobs
                 WHERE shelf = take.shelf AND (sort_at, id) >= (from_at, from_id) AND sort_at <= %1$s
                 ORDER BY sort_at, id
                 LIMIT take.count
                 FOR UPDATE SKIP LOCKED) job))
        RETURNING %4$s)
      INSERT INTO duewheel_running (%3$s)
      SELECT id, shelf + %2$s, %1$s + (?::bigint[])[array_position(?::bigint[], shelf)],
             ?, ?, due_at, enqueued_at, payload, details
      FROM taken
      RETURNING %4$s, sort_at"""
          .formatted(NOW, ShelfIds.WAITING_TO_RUNNING, JobTable.COLUMNS, ClaimedRows.COLUMNS);

  private static final String RANGES =
      """
      FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::uuid[], ?::bigint[], ?::bigint[])
             AS wanted (n, shelf, from_at, from_id, until, count),
           LATERAL (SELECT sort_at, id FROM jobs WHERE shelf = wanted.shelf AND
      """;

  private static final String FORWARDS =
      "(sort_at, id) >= (from_at, from_id) AND sort_at <= until ORDER BY sort_at, id";
  private static final String BACKWARDS =
      "(sort_at, id) <= (from_at, from_id) AND sort_at >= until ORDER BY sort_at DESC, id DESC";

  private static final String RENEW =
      """
      UPDATE duewheel_running
      SET sort_at = %s + ?, version = ?
      WHERE ctid = ANY (ARRAY(
        SELECT job.ctid
        FROM unnest(?::uuid[], ?::bigint[]) AS held (id, version)
        JOIN duewheel_running job USING (id, version)
        FOR UPDATE OF job SKIP LOCKED))
      RETURNING id, sort_at"""
          .formatted(NOW);

  @Override
  public JobTable tableOf(Stage stage) {
    return stage.isHistory()
        ? JobTable.HISTORY
        : stage == Stage.RUNNING ? JobTable.RUNNING : JobTable.LIVE;
  }

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public Sql now() {
    return Sql.of(NOW);
  }

  @Override
  public String noBytes() {
    return "NULL::bytea";
  }

  @Override
  public String countSchemaTables() {
    return "SELECT count(to_regclass('duewheel_schema'))";
  }

  @Override
  public <T> T underSchemaLock(Session session, Session.Work<T> work) throws SQLException {
    return session.orRollBack(
        open -> {
          open.execute(
              "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(hashtext('duewheel_schema'))");
          T result = work.run(open);
          open.execute("COMMIT");
          return result;
        });
  }

  @Override
  public void query(Session session, Sql query, Session.RowReader reader) throws SQLException {
    session.orRollBack(open -> open.run(Sql.of(BEGIN).add(query).add("; COMMIT"), reader));
  }

  @Override
  public Sql isAmongIds(List<UUID> ids) {
    return Sql.of("= ANY (?::uuid[])", ids(ids, id -> id));
  }

  @Override
  public Sql isAmongBytes(List<byte[]> values) {
    return Sql.of("= ANY (?::bytea[])", (Object) PostgresArrays.bytes(values, value -> value));
  }

  @Override
  public int mostPerStatement() {
    return 10_000;
  }

  @Override
  public UUID id(ResultSet row, int column) throws SQLException {
    return row.getObject(column, UUID.class);
  }

  @Override
  public Sql positions(Map<Integer, Range> ranges, ShelfIds shelves) {
    return overRanges("wanted.n, job.sort_at, job.id, NULL::bytea", ranges, shelves, "");
  }

  @Override
  public Sql counts(Map<Integer, Range> ranges, ShelfIds shelves) {
    return overRanges("wanted.n, count(*)", ranges, shelves, " GROUP BY wanted.n");
  }

  private Sql overRanges(
      String columns, Map<Integer, Range> byIndex, ShelfIds shelves, String grouping) {
    Collection<Range> ranges = byIndex.values();
    Range any = ranges.iterator().next();
    JobTable table = tableOf(any.shelf().stage());
    // Running jobs have no shelf index. Their primary key passes dead rows faster than their heap.
    String source =
        table == JobTable.RUNNING
            ? "MATERIALIZED (SELECT shelf, sort_at, id FROM duewheel_running ORDER BY id)"
            : "NOT MATERIALIZED (SELECT shelf, sort_at, id FROM " + table.sqlName + ")";
    return Sql.of("(WITH jobs AS " + source + " SELECT " + columns + " ")
        .add(
            RANGES,
            numbers(byIndex.keySet(), index -> index),
            numbers(ranges, range -> shelves.of(range.shelf())),
            numbers(ranges, range -> range.from().at()),
            ids(ranges, range -> range.from().id()),
            numbers(ranges, Range::until),
            numbers(ranges, Range::limit))
        .add(any.backwards() ? BACKWARDS : FORWARDS)
        .add(" LIMIT wanted.count) job" + grouping + ")");
  }

  @Override
  public boolean commit(Session session, Writes writes) throws SQLException {
    return new PostgresCommit(this, writes).run(session);
  }

  @Override
  public Claim claim(Session session, List<Take> takes, long token, ShelfIds shelves)
      throws SQLException {
    ClaimedRows rows = new ClaimedRows(this, takes, token, shelves);
    long[] waiting = numbers(takes, take -> shelves.of(take.lane(), Stage.WAITING));
    Sql claim =
        Sql.of(
            CLAIM,
            waiting,
            numbers(takes, take -> take.from().at()),
            ids(takes, take -> take.from().id()),
            numbers(takes, Take::count),
            numbers(takes, Take::leaseMicros),
            waiting,
            token,
            token);
    query(session, claim, rows);
    return rows.claim();
  }

  @Override
  public Renewal renew(Session session, List<StoredJob> jobs, long leaseMicros, long version)
      throws SQLException {
    Map<UUID, Long> ends = new HashMap<>();
    Sql renew =
        Sql.of(
            RENEW,
            leaseMicros,
            version,
            ids(jobs, StoredJob::id),
            numbers(jobs, StoredJob::version));
    query(session, renew, row -> ends.put(id(row, 1), row.getLong(2)));
    return new Renewal(ends.values().stream().findAny().orElse(0L), ends.keySet());
  }
}
