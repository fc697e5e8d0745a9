package io.duewheel.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.store.Commit;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Lane;
import io.duewheel.store.LaneIds;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A commit in the shape of SQL. Every change is a conditional delete and then an insert, so a
 * dialect needs no set-based update, and a row count tells whether the conditions held.
 *
 * @param newLanes lanes to add to the list, unless they are there
 */
record Writes(Commit commit, List<Lane> newLanes, ShelfIds shelves) {

  /** Whether it is new jobs and no more, which one statement can stamp and store. */
  boolean isOnlyInserts() {
    return commit.removals().isEmpty()
        && commit.puts().isEmpty()
        && commit.records().isEmpty()
        && newLanes.isEmpty();
  }

  UUID firstNewId() {
    return commit.inserts().get(0).job().id();
  }

  /** The puts, and the inserts as stamped at this time. */
  List<StoredJob> newRows(long now) {
    List<StoredJob> rows = new ArrayList<>(commit.puts());
    commit.inserts().forEach(insert -> rows.add(insert.stamped(now)));
    return rows;
  }

  static Map<JobTable, List<StoredJob>> byTable(Dialect dialect, List<StoredJob> jobs) {
    Map<JobTable, List<StoredJob>> byTable = new EnumMap<>(JobTable.class);
    jobs.forEach(
        job ->
            byTable
                .computeIfAbsent(dialect.tableOf(job.stage()), table -> new ArrayList<>())
                .add(job));
    return byTable;
  }

  /** Rows of (name, value). */
  List<List<Object>> oldRecords() {
    List<List<Object>> rows = new ArrayList<>();
    for (RecordWrite write : commit.records()) {
      if (write.expected() != null) {
        rows.add(List.of(write.name().getBytes(UTF_8), write.expected().getBytes(UTF_8)));
      }
    }
    return rows;
  }

  /** Rows of (name, value, due_at). */
  List<List<@Nullable Object>> newRecords() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (RecordWrite write : commit.records()) {
      if (write.value() != null) {
        Long dueAt = write.dueAt() == RecordWrite.NEVER ? null : write.dueAt();
        rows.add(Arrays.asList(write.name().getBytes(UTF_8), write.value().getBytes(UTF_8), dueAt));
      }
    }
    return rows;
  }

  /** Rows of (id, name), in order of id. */
  List<List<Object>> laneRows() {
    LaneIds lanes = shelves.lanes();
    return newLanes.stream()
        .sorted(Comparator.comparing(lanes::idOf))
        .map(lane -> List.<Object>of(lanes.idOf(lane), lane.encode()))
        .toList();
  }
}
