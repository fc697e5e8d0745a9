package io.duewheel.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes that land together or not at all. A change to a job is its removal and a put.
 *
 * @param removals jobs to take out, on condition that each is still at its version
 * @param puts jobs to write exactly as given; each is among the removals too, or new and finished
 * @param inserts new jobs, on condition that none exists. Ids are only ever sent again together, so
 *     among finished jobs it is enough to look for the first.
 * @param records records to write, on condition that each has the expected value
 */
public record Commit(
    List<StoredJob> removals,
    List<StoredJob> puts,
    List<Insert> inserts,
    List<RecordWrite> records) {

  public Commit {
    // SQL has no row to lock for the first, and Redis cannot tell the second from no record.
    for (RecordWrite write : records) {
      if ((write.expected() == null && write.value() == null)
          || "".equals(write.expected())
          || "".equals(write.value())) {
        throw new IllegalArgumentException(
            "a record write needs an old or a new value, and neither may be empty");
      }
    }
  }

  public boolean isEmpty() {
    return removals.isEmpty() && puts.isEmpty() && inserts.isEmpty() && records.isEmpty();
  }

  public boolean changesRevision() {
    return records.stream().anyMatch(write -> write.name().equals(Store.REVISION));
  }

  /** The lanes that gain a job. */
  public Set<Lane> lanes() {
    Set<Lane> lanes = new HashSet<>();
    puts.forEach(job -> lanes.add(job.lane()));
    inserts.forEach(insert -> lanes.add(insert.job().lane()));
    return lanes;
  }

  /** The lanes that gain a job which workers should hear of, given roughly the store's time. */
  public Set<Lane> lanesDueSoon(long now) {
    Set<Lane> lanes = new HashSet<>();
    for (StoredJob job : puts) {
      addIfDueSoon(lanes, job, job.dueAt() - now);
    }
    for (Insert insert : inserts) {
      addIfDueSoon(lanes, insert.job(), Math.max(insert.delay(), insert.job().dueAt() - now));
    }
    return lanes;
  }

  private static void addIfDueSoon(Set<Lane> lanes, StoredJob job, long dueIn) {
    if (job.stage() == Stage.WAITING && dueIn < Watch.HORIZON_MICROS) {
      lanes.add(job.lane());
    }
  }

  /**
   * A new job, which the store stamps by its own clock: enqueued now, and due (and placed) after
   * {@code delay} or at the job's {@code dueAt}, whichever is later. Its version is 0.
   */
  public record Insert(StoredJob job, long delay) {
    /** The job as it is to be stored at this time. */
    public StoredJob stamped(long now) {
      long due = Math.max(job.dueAt(), now + delay);
      return new StoredJob(
          job.id(), 0, job.lane(), job.stage(), due, 0, due, now, job.payload(), job.details());
    }
  }

  /**
   * A compare-and-set on a record: a small named text, such as who holds a key.
   *
   * @param expected its present value, or null if it must not exist
   * @param value its new value, or null to delete it
   * @param dueAt when {@link Store#agenda} should report it, or {@link #NEVER}
   */
  public record RecordWrite(
      String name, @Nullable String expected, @Nullable String value, long dueAt) {
    public static final long NEVER = Long.MAX_VALUE;
  }
}
