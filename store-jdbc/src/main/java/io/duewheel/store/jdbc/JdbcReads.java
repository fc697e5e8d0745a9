package io.duewheel.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.store.Agenda;
import io.duewheel.store.Chunks;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.Prefixes;
import io.duewheel.store.Range;
import io.duewheel.store.RoughClock;
import io.duewheel.store.Shelf;
import io.duewheel.store.Snapshot;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The store's queries that change nothing. */
final class JdbcReads {
  /** The indexes of the rows that a peek has beside those of its ranges. */
  private static final int TIME_ROW = -1;

  private static final int LANE_COUNT_ROW = -2;
  private static final int REVISION_ROW = -3;

  private final Dialect dialect;
  private final ShelfIds shelves;
  private final List<JobTable> tables;
  private final RoughClock clock;

  JdbcReads(Dialect dialect, ShelfIds shelves, RoughClock clock) {
    this.dialect = dialect;
    this.shelves = shelves;
    this.tables = Arrays.stream(Stage.values()).map(dialect::tableOf).distinct().toList();
    this.clock = clock;
  }

  long now(Session session) throws SQLException {
    long asked = RoughClock.ticks();
    return clock.heard(asked, session.number(Sql.of("SELECT ").add(dialect.now())));
  }

  Snapshot read(Session session, List<UUID> ids, Collection<String> names) throws SQLException {
    Map<String, String> records = new HashMap<>();
    Map<UUID, StoredJob> jobs = new HashMap<>();
    long[] now = {-1};
    for (List<byte[]> chunk :
        Chunks.of(
            names.stream().map(name -> name.getBytes(UTF_8)).toList(),
            dialect.mostPerStatement())) {
      Sql query =
          Sql.of("SELECT name, value, 0 FROM " + dialect.byKey("duewheel_records") + " WHERE name ")
              .add(dialect.isAmongBytes(chunk));
      long asked = RoughClock.ticks();
      dialect.query(
          session,
          query.add(" UNION ALL SELECT NULL, NULL, ").add(dialect.now()),
          row -> {
            if (row.getBytes(1) == null) {
              now[0] = clock.heard(asked, row.getLong(3));
            } else {
              records.put(new String(row.getBytes(1), UTF_8), new String(row.getBytes(2), UTF_8));
            }
          });
    }
    for (List<UUID> chunk : Chunks.of(ids, dialect.mostPerStatement())) {
      now[0] = readJobs(session, chunk, jobs);
    }
    return new Snapshot(now[0] < 0 ? now(session) : now[0], jobs, records);
  }

  /** One statement, so that a job on its way from one table to another is seen exactly once. */
  private long readJobs(Session session, List<UUID> ids, Map<UUID, StoredJob> jobs)
      throws SQLException {
    Sql query = new Sql();
    for (JobTable table : tables) {
      query
          .add(
              "SELECT " + JobTable.COLUMNS + " FROM " + dialect.byKey(table.sqlName) + " WHERE id ")
          .add(dialect.isAmongIds(ids))
          .add(" UNION ALL ");
    }
    query.add("SELECT NULL, 0, ").add(dialect.now()).add(", 0, 0, 0, 0, NULL, NULL");
    long asked = RoughClock.ticks();
    long[] now = {0};
    List<Map.Entry<Long, Function<Shelf, StoredJob>>> rows = new ArrayList<>();
    dialect.query(
        session,
        query,
        row -> {
          if (row.getLong(2) == 0) {
            now[0] = clock.heard(asked, row.getLong(3));
          } else {
            rows.add(Map.entry(row.getLong(2), JobTable.read(row, dialect.id(row, 1))));
          }
        });
    if (rows.stream()
        .anyMatch(row -> shelves.lanes().known(ShelfIds.laneId(row.getKey())) == null)) {
      lanes(session);
    }
    for (Map.Entry<Long, Function<Shelf, StoredJob>> row : rows) {
      StoredJob job = row.getValue().apply(shelves.shelf(row.getKey()));
      jobs.put(job.id(), job);
    }
    return now[0];
  }

  Peek peek(Session session, List<Range> ranges) throws SQLException {
    List<List<Position>> positions =
        ranges.stream().<List<Position>>map(range -> new ArrayList<>()).toList();
    List<Sql> queries = new ArrayList<>();
    groups(ranges)
        .forEach(group -> queries.add(dialect.positions(group, shelves).add(" UNION ALL ")));
    if (queries.isEmpty()) {
      queries.add(new Sql());
    }
    long[] header = new long[2];
    String[] revision = {""};
    for (Sql query : queries) {
      query.add("SELECT " + TIME_ROW + ", ").add(dialect.now()).add(", NULL, " + dialect.noBytes());
      query.add(
          " UNION ALL SELECT " + LANE_COUNT_ROW + ", count(*), NULL, NULL FROM duewheel_lanes");
      query.add(
          " UNION ALL SELECT "
              + REVISION_ROW
              + ", 0, NULL, value FROM duewheel_records WHERE name = ?",
          (Object) Store.REVISION.getBytes(UTF_8));
      long asked = RoughClock.ticks();
      dialect.query(
          session,
          query,
          row -> {
            int index = row.getInt(1);
            if (index == TIME_ROW) {
              header[0] = clock.heard(asked, row.getLong(2));
            } else if (index == LANE_COUNT_ROW) {
              header[1] = row.getLong(2);
            } else if (index == REVISION_ROW) {
              revision[0] = new String(row.getBytes(4), UTF_8);
            } else {
              positions.get(index).add(new Position(row.getLong(2), dialect.id(row, 3)));
            }
          });
    }
    for (int i = 0; i < ranges.size(); i++) {
      // SQL does not promise to keep a subquery's order.
      positions
          .get(i)
          .sort(ranges.get(i).backwards() ? Comparator.reverseOrder() : Comparator.naturalOrder());
    }
    return new Peek(header[0], (int) header[1], revision[0], positions);
  }

  List<Long> count(Session session, List<Range> ranges) throws SQLException {
    List<Long> counts = new ArrayList<>(Collections.nCopies(ranges.size(), 0L));
    for (Map<Integer, Range> group : groups(ranges)) {
      dialect.query(
          session,
          dialect.counts(group, shelves),
          row -> counts.set(row.getInt(1), row.getLong(2)));
    }
    return counts;
  }

  List<Lane> lanes(Session session) throws SQLException {
    List<Lane> all = new ArrayList<>();
    session.run(
        Sql.of("SELECT name FROM duewheel_lanes"), row -> all.add(Lane.decode(row.getBytes(1))));
    all.forEach(shelves.lanes()::idOf);
    return all;
  }

  Agenda agenda(Session session, int limit) throws SQLException {
    List<Agenda.Entry> entries = new ArrayList<>();
    long asked = RoughClock.ticks();
    long[] now = {0};
    Sql query =
        Sql.of(
                "SELECT * FROM (SELECT name, due_at FROM duewheel_records WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?) earliest",
                limit)
            .add(" UNION ALL SELECT NULL, ")
            .add(dialect.now());
    dialect.query(
        session,
        query,
        row -> {
          if (row.getBytes(1) == null) {
            now[0] = clock.heard(asked, row.getLong(2));
          } else {
            entries.add(new Agenda.Entry(new String(row.getBytes(1), UTF_8), row.getLong(2)));
          }
        });
    entries.sort(Comparator.comparingLong(Agenda.Entry::dueAt));
    return new Agenda(now[0], entries);
  }

  List<Map.Entry<String, String>> records(Session session, String prefix, String after, int limit)
      throws SQLException {
    List<Map.Entry<String, String>> records = new ArrayList<>();
    dialect.query(
        session,
        Sql.of(
            "SELECT name, value FROM duewheel_records WHERE name > ? AND name < ? ORDER BY name LIMIT ?",
            after.getBytes(UTF_8),
            Prefixes.end(prefix),
            limit),
        row ->
            records.add(
                Map.entry(new String(row.getBytes(1), UTF_8), new String(row.getBytes(2), UTF_8))));
    return records;
  }

  /** The ranges by their index, in groups of one table and one direction that fit a statement. */
  private List<Map<Integer, Range>> groups(List<Range> ranges) {
    List<Map<Integer, Range>> groups = new ArrayList<>();
    Map<List<Object>, Map<Integer, Range>> open = new HashMap<>();
    for (int i = 0; i < ranges.size(); i++) {
      Range range = ranges.get(i);
      List<Object> kind = List.of(dialect.tableOf(range.shelf().stage()), range.backwards());
      Map<Integer, Range> group = open.get(kind);
      if (group == null || group.size() == dialect.mostPerStatement()) {
        group = new LinkedHashMap<>();
        open.put(kind, group);
        groups.add(group);
      }
      group.put(i, range);
    }
    return groups;
  }
}
