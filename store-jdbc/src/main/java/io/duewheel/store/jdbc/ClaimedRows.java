package io.duewheel.store.jdbc;

import static java.util.Objects.requireNonNull;

import io.duewheel.store.Claim;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a claim from rows of {@link #COLUMNS}, followed by the end of the job's lease. */
final class ClaimedRows implements Session.RowReader {
  /** Only what the claim does not already know. */
  static final String COLUMNS = "id, shelf, due_at, enqueued_at, payload, details";

  private final Dialect dialect;
  private final long token;
  private final Map<Long, Take> takes = new HashMap<>();
  private final List<StoredJob> jobs = new ArrayList<>();
  private @Nullable Take take;
  private long shelf;
  private long leaseEnds;

  ClaimedRows(Dialect dialect, List<Take> takes, long token, ShelfIds shelves) {
    this.dialect = dialect;
    this.token = token;
    takes.forEach(one -> this.takes.put(shelves.lanes().idOf(one.lane()), one));
  }

  @Override
  public void read(ResultSet row) throws SQLException {
    // With one take, only the first row has anything new to say about it.
    if (take == null || (takes.size() > 1 && shelf != row.getLong(2))) {
      shelf = row.getLong(2);
      take = requireNonNull(takes.get(ShelfIds.laneId(shelf)));
      leaseEnds = row.getLong(7);
    }
    jobs.add(
        new StoredJob(
            dialect.id(row, 1),
            token,
            take.lane(),
            Stage.RUNNING,
            leaseEnds,
            token,
            row.getLong(3),
            row.getLong(4),
            row.getBytes(5),
            row.getBytes(6)));
  }

  Claim claim() {
    return new Claim(take == null ? 0 : leaseEnds - take.leaseMicros(), jobs);
  }
}
