package io.duewheel.store.jdbc;

import static java.util.Objects.requireNonNull;

import io.duewheel.store.Claim;
import io.duewheel.store.LaneIds;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Gathers a claim from rows of {@link #COLUMNS}, followed by the store's time. */
final class ClaimedRows implements Session.RowReader {
  /** Only what the claim does not already know. */
  static final String COLUMNS = "id, lane, due_at, enqueued_at, payload, details";

  private final Dialect dialect;
  private final long token;
  private final Map<Long, Take> takes = new HashMap<>();
  private final List<StoredJob> jobs = new ArrayList<>();
  private long now;

  ClaimedRows(Dialect dialect, List<Take> takes, long token, LaneIds lanes) {
    this.dialect = dialect;
    this.token = token;
    takes.forEach(take -> this.takes.put(lanes.idOf(take.lane()), take));
  }

  @Override
  public void read(ResultSet row) throws SQLException {
    UUID id = dialect.id(row, 1);
    Take take = requireNonNull(takes.get(row.getLong(2)));
    now = jobs.isEmpty() ? row.getLong(7) : now;
    jobs.add(
        new StoredJob(
            id,
            token,
            take.lane(),
            Stage.RUNNING,
            now + take.leaseMicros(),
            token,
            row.getLong(3),
            row.getLong(4),
            row.getBytes(5),
            row.getBytes(6)));
  }

  Claim claim() {
    return new Claim(now, jobs);
  }
}
