package io.duewheel.store.jdbc;

import static io.duewheel.store.jdbc.PostgresArrays.ids;
import static io.duewheel.store.jdbc.PostgresArrays.numbers;

import io.duewheel.store.Claim;
import io.duewheel.store.LaneIds;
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
        set_config('lock_timeout', '5s', true),
        set_config('idle_in_transaction_session_timeout', '10s', true)) = '';
      """;

  /** A plain subquery could be run again, and lease more jobs than were asked for. */
  private static final String CLAIM =
      """
      WITH picked AS MATERIALIZED (
        SELECT job.ctid AS place, take.lease_micros
        FROM unnest(?::bigint[], ?::bigint[], ?::uuid[], ?::bigint[], ?::bigint[])
               AS take (lane, from_at, from_id, count, lease_micros),
             LATERAL (
               SELECT ctid FROM duewheel_jobs
               WHERE stage = %2$s AND lane = take.lane
                 AND (sort_at, id) >= (take.from_at, take.from_id) AND sort_at <= %1$s
               ORDER BY sort_at, id
               LIMIT take.count
               FOR UPDATE SKIP LOCKED) job)
      UPDATE duewheel_jobs
      SET stage = %3$s, sort_at = %1$s + picked.lease_micros, version = ?, lease = ?
      FROM picked
      WHERE ctid = picked.place
      RETURNING %4$s, %1$s"""
          .formatted(NOW, Stage.WAITING.code(), Stage.RUNNING.code(), ClaimedRows.COLUMNS);

  private static final String RENEW =
      """
      WITH picked AS MATERIALIZED (
        SELECT job.ctid AS place
        FROM unnest(?::uuid[], ?::bigint[]) AS held (id, version)
        JOIN duewheel_jobs job USING (id, version)
        FOR UPDATE OF job SKIP LOCKED)
      UPDATE duewheel_jobs
      SET sort_at = %s + ?, version = ?
      FROM picked
      WHERE ctid = picked.place
      RETURNING id, sort_at"""
          .formatted(NOW);

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public Sql now() {
    return Sql.of(NOW);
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
  public Sql positions(Map<Integer, Range> ranges, LaneIds lanes) {
    return Sql.of("SELECT wanted.n, job.sort_at, job.id ").add(from(ranges, lanes));
  }

  @Override
  public Sql counts(Map<Integer, Range> ranges, LaneIds lanes) {
    return Sql.of("SELECT wanted.n, count(*) ").add(from(ranges, lanes)).add(" GROUP BY wanted.n");
  }

  private static Sql from(Map<Integer, Range> byIndex, LaneIds lanes) {
    Collection<Range> ranges = byIndex.values();
    Range any = ranges.iterator().next();
    return Sql.of(
            """
             FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::uuid[], ?::bigint[], ?::bigint[])
                    AS wanted (n, stage, lane, from_at, from_id, until, count),
                  LATERAL (SELECT sort_at, id FROM\s""",
            numbers(byIndex.keySet(), index -> index),
            numbers(ranges, range -> range.shelf().stage().code()),
            numbers(ranges, range -> lanes.idOf(range.shelf().lane())),
            numbers(ranges, range -> range.from().at()),
            ids(ranges, range -> range.from().id()),
            numbers(ranges, Range::until),
            numbers(ranges, Range::limit))
        .add(JobTable.of(any.shelf().stage()).sqlName)
        .add(" WHERE stage = wanted.stage AND lane = wanted.lane AND ")
        .add(
            any.backwards()
                ? "(sort_at, id) <= (from_at, from_id) AND sort_at >= until ORDER BY sort_at DESC, id DESC"
                : "(sort_at, id) >= (from_at, from_id) AND sort_at <= until ORDER BY sort_at, id")
        .add(" LIMIT wanted.count) job");
  }

  @Override
  public boolean commit(Session session, Writes writes) throws SQLException {
    return new PostgresCommit(writes).run(session);
  }

  @Override
  public Claim claim(Session session, List<Take> takes, long token, LaneIds lanes)
      throws SQLException {
    ClaimedRows rows = new ClaimedRows(this, takes, token, lanes);
    Sql claim =
        Sql.of(
            CLAIM,
            numbers(takes, take -> lanes.idOf(take.lane())),
            numbers(takes, take -> take.from().at()),
            ids(takes, take -> take.from().id()),
            numbers(takes, Take::count),
            numbers(takes, Take::leaseMicros),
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
            ids(jobs, StoredJob::id),
            numbers(jobs, StoredJob::version),
            leaseMicros,
            version);
    query(session, renew, row -> ends.put(id(row, 1), row.getLong(2)));
    return new Renewal(ends.values().stream().findAny().orElse(0L), ends.keySet());
  }
}
