package io.duewheel.store.jdbc;

import io.duewheel.Retention;
import io.duewheel.StoreInfo;
import io.duewheel.store.Agenda;
import io.duewheel.store.Claim;
import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.LaneIds;
import io.duewheel.store.Peek;
import io.duewheel.store.Range;
import io.duewheel.store.Renewal;
import io.duewheel.store.RoughClock;
import io.duewheel.store.Snapshot;
import io.duewheel.store.Store;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import io.duewheel.store.Watch;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A store in SQL tables: jobs, their history, records and lanes. */
final class JdbcStore implements Store {
  private static final int CONFLICT_RETRIES = 5;

  /** A lane is listed again after this, in case a failover has lost its row. */
  private static final long LANE_TRUST_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Database database;
  private final Dialect dialect;
  private final StoreInfo info;
  private final LaneIds lanes = new LaneIds();
  private final ShelfIds shelves = new ShelfIds(lanes);
  private final RoughClock clock = new RoughClock();
  private final Map<Lane, Long> listedAt = new ConcurrentHashMap<>();
  private final JdbcReads reads;
  private volatile boolean closed;

  JdbcStore(Database database, StoreSettings settings) {
    this.database = database;
    this.dialect = database.dialect();
    this.reads = new JdbcReads(dialect, shelves, clock);
    try {
      info = call(database.writes(), session -> prepare(session, settings));
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private StoreInfo prepare(Session session, StoreSettings settings) throws SQLException {
    DatabaseMetaData server = session.connection.getMetaData();
    String product = server.getDatabaseProductName() + " " + server.getDatabaseProductVersion();
    ServerVersions.check(database.address(), product);
    Migrator.prepare(session, dialect, database.address(), settings.createIfMissing());
    reads.now(session);
    return new StoreInfo(database.address(), product, Migrator.FORMAT);
  }

  @Override
  public Snapshot read(Collection<UUID> jobs, Collection<String> records) {
    return call(database.reads(), session -> reads.read(session, List.copyOf(jobs), records));
  }

  @Override
  public boolean commit(Commit commit) {
    long now = System.nanoTime();
    List<Lane> newLanes =
        commit.lanes().stream()
            .filter(
                lane ->
                    now - listedAt.getOrDefault(lane, now - LANE_TRUST_NANOS) >= LANE_TRUST_NANOS)
            .toList();
    boolean committed =
        call(database.writes(), session -> commit(session, new Writes(commit, newLanes, shelves)));
    if (committed) {
      newLanes.forEach(lane -> listedAt.put(lane, now));
      database.hints().announce(() -> lanes.hintsFor(commit, clock.now()));
    }
    return committed;
  }

  private boolean commit(Session session, Writes writes) throws SQLException {
    try {
      return dialect.commit(session, writes);
    } catch (SQLException e) {
      if (SqlErrors.isConflict(e)) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public Claim claim(List<Take> takes, long token) {
    return call(database.writes(), session -> dialect.claim(session, takes, token, shelves));
  }

  @Override
  public Renewal renew(List<StoredJob> jobs, long leaseMicros, long version) {
    return call(
        database.renewals(),
        session ->
            jobs.isEmpty()
                ? new Renewal(0, Set.of())
                : dialect.renew(session, jobs, leaseMicros, version));
  }

  @Override
  public Map<UUID, StoredJob> readHeld(List<UUID> jobs) {
    return call(database.renewals(), session -> reads.read(session, jobs, List.of())).jobs();
  }

  @Override
  public Peek peek(List<Range> ranges) {
    return call(database.reads(), session -> reads.peek(session, ranges));
  }

  @Override
  public List<Long> count(List<Range> ranges) {
    return call(database.reads(), session -> reads.count(session, ranges));
  }

  @Override
  public List<Lane> lanes() {
    return call(database.reads(), reads::lanes);
  }

  @Override
  public Agenda agenda(int limit) {
    return call(database.reads(), session -> reads.agenda(session, limit));
  }

  @Override
  public List<Map.Entry<String, String>> records(String prefix, String after, int limit) {
    return call(database.reads(), session -> reads.records(session, prefix, after, limit));
  }

  @Override
  public @Nullable Watch watch(Watch.Listener listener) {
    return database.hints().watch(lanes, listener);
  }

  @Override
  public long roughTime() {
    return clock.now();
  }

  @Override
  public Retention defaultRetention() {
    return Retention.of(Duration.ofDays(30));
  }

  @Override
  public StoreInfo info() {
    return info;
  }

  @Override
  public void close() {
    closed = true;
    database.close();
  }

  private <T> T call(Sessions sessions, Session.Work<T> work) {
    for (int tries = 1; ; tries++) {
      if (closed) {
        throw StoreSettings.closed(database.address());
      }
      try {
        return sessions.use(work);
      } catch (SQLException e) {
        if (!SqlErrors.isConflict(e) || tries == CONFLICT_RETRIES) {
          throw SqlErrors.translate(database.address(), e);
        }
      }
    }
  }
}
