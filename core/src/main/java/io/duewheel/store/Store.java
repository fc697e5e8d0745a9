package io.duewheel.store;

import io.duewheel.Retention;
import io.duewheel.StoreInfo;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A few atomic, batched operations on jobs and records. A store holds no policy: what a failure, a
 * key or a cancel means is decided in the engine, which reads, decides and commits conditionally.
 *
 * <p>Every call has a deadline and fails with {@link StoreException}.
 */
public interface Store extends AutoCloseable {
  /** The record whose value every peek reports, and whose change is a hint to every worker. */
  String REVISION = "revision";

  /** What the name of a record starts with if {@link #records} is to find it. */
  String LISTED = "+";

  /** Reads records and then jobs. A job that is moving between shelves is still found. */
  Snapshot read(Collection<UUID> jobs, Collection<String> records);

  /** Applies all of a commit and returns true or, if one of its conditions fails, none of it. */
  boolean commit(Commit commit);

  /**
   * Moves due jobs from the front of waiting shelves to the running ones. Each gets {@code token}
   * as its lease and its version. Jobs that another claim is taking are skipped.
   */
  Claim claim(List<Take> takes, long token);

  /**
   * Extends the leases of those running jobs that are still at their version, and gives them a new
   * version, so that a reclaim decided earlier cannot commit. Never waits for a pooled connection.
   */
  Renewal renew(List<StoredJob> jobs, long leaseMicros, long version);

  /**
   * Reads jobs that a renewal passed over, on its connection, so that no pool holds up the next.
   */
  Map<UUID, StoredJob> readHeld(List<UUID> jobs);

  /** Reads positions from shelves. */
  Peek peek(List<Range> ranges);

  /** Counts the jobs in each range. A store may stop at the range's limit, or count past it. */
  List<Long> count(List<Range> ranges);

  /** Every lane that has ever held a job. */
  List<Lane> lanes();

  /** The records with the earliest due times. */
  Agenda agenda(int limit);

  /** The names and values of listed records under a prefix and after a name, in byte order. */
  List<Map.Entry<String, String>> records(String prefix, String after, int limit);

  /**
   * Starts to report jobs that other processes make due soon. These are hints: they may be lost or
   * spurious. Returns null if this store cannot give any.
   */
  @Nullable Watch watch(Watch.Listener listener);

  /** The store's time to within a round trip or so, without asking it. See {@link RoughClock}. */
  long roughTime();

  Retention defaultRetention();

  StoreInfo info();

  @Override
  void close();
}
