package io.duewheel.internal.commit;

import io.duewheel.internal.codec.Tokens;
import io.duewheel.store.Commit;
import io.duewheel.store.Commit.Insert;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The store as a batch of transitions sees it: what was read, under what they have written so far.
 * Only what is written becomes a condition of the commit.
 */
public final class Draft {
  /** A job as it was read (null if new), and as it will be (null if removed). */
  private record Change(@Nullable StoredJob before, @Nullable StoredJob after, long delay) {}

  private final Reads reads;
  private final boolean firstTry;
  private final long version = Tokens.next();
  private final Map<UUID, Change> jobs;
  private final Map<String, RecordWrite> records = new TreeMap<>();

  Draft(Reads reads, boolean firstTry, int transitions) {
    this.reads = reads;
    this.firstTry = firstTry;
    this.jobs = new LinkedHashMap<>(2 * transitions);
  }

  /** The store's time when this batch last read from it. */
  public long now() {
    return reads.now();
  }

  /** False after a conflict or an error, when an earlier commit of this batch may have landed. */
  public boolean isFirstTry() {
    return firstTry;
  }

  /** The version that changed jobs get. */
  public long version() {
    return version;
  }

  public @Nullable StoredJob job(UUID id) {
    Change change = jobs.get(id);
    return change != null ? change.after() : reads.job(id);
  }

  /** A job that the caller has a copy of. The first try trusts the copy, and so saves a read. */
  public @Nullable StoredJob job(StoredJob lastSeen) {
    UUID id = lastSeen.id();
    return firstTry && !jobs.containsKey(id) && !reads.has(id) ? lastSeen : job(id);
  }

  public @Nullable String record(String name) {
    RecordWrite write = records.get(name);
    return write != null ? write.value() : reads.record(name);
  }

  /** Says that these jobs will be asked for, so that one read fetches them all. */
  public void expectJobs(Collection<UUID> ids) {
    ids.forEach(reads::want);
  }

  /** Says that this record will be asked for, so that it comes with the next read. */
  public void expectRecord(String name) {
    reads.want(name);
  }

  /** Adds a new job. See {@link Insert}. */
  public void insert(StoredJob job, long delay) {
    jobs.put(job.id(), new Change(null, job, delay));
  }

  /** Replaces a job, as {@link #job} gave it, or with null removes it. */
  public void replace(StoredJob job, @Nullable StoredJob after) {
    Change earlier = jobs.get(job.id());
    jobs.put(job.id(), new Change(earlier != null ? earlier.before() : job, after, 0));
  }

  /** Sets a record, or with null deletes it. See {@link RecordWrite}. */
  public void write(String name, @Nullable String value, long dueAt) {
    records.put(name, new RecordWrite(name, reads.record(name), value, dueAt));
  }

  /** Records come in order of name, so that two commits lock them in the same order. */
  Commit toCommit() {
    List<StoredJob> removals = new ArrayList<>();
    List<StoredJob> puts = new ArrayList<>();
    List<Insert> inserts = new ArrayList<>();
    for (Change change : jobs.values()) {
      if (change.before() != null) {
        removals.add(change.before());
        if (change.after() != null) {
          puts.add(change.after());
        }
      } else if (change.after() != null) {
        inserts.add(new Insert(change.after(), change.delay()));
      }
    }
    List<RecordWrite> writes = new ArrayList<>(records.values());
    writes.removeIf(write -> write.expected() == null && write.value() == null);
    return new Commit(removals, puts, inserts, writes);
  }
}
