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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store as a batch of transitions sees it: what was read, under what they have written so far.
 * Only what is written becomes a condition of the commit.
 */
public final class Draft {
  /** A job as it was read (null if new), and as it will be (null if removed). */
  private record Change(@Nullable StoredJob before, @Nullable StoredJob after, long delay) {}

  /** How many jobs the open-ended work of one commit may touch. See {@link #allow}. */
  public static final int ALLOWANCE = 500;

  private final Reads reads;
  private final boolean firstTry;
  private final long version = Tokens.next();
  private final Map<UUID, Change> jobs;
  private final Map<String, RecordWrite> records = new TreeMap<>();
  private List<String> followUps = List.of();
  private int allowance = ALLOWANCE;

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
    if (change == null) {
      return reads.job(id);
    }
    StoredJob job = change.after();
    if (job != null && job.enqueuedAt() == 0) {
      // Whoever looks at a job that this batch adds needs its times, so the store cannot set them.
      job = new Insert(job, change.delay()).stamped(now());
      jobs.put(id, new Change(null, job, 0));
    }
    return job;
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

  /** A record as an unchanging value, parsed once for the whole batch. */
  public <T> T parsed(String name, Class<T> type, Function<@Nullable String, T> parser) {
    return type.cast(reads.parse(name, record(name), parser));
  }

  /** Does something for each item. Those that lack a read do not keep the others from asking. */
  public <T> void each(Collection<T> items, Consumer<T> action) {
    Reads.Unread lacking = null;
    for (T item : items) {
      try {
        action.accept(item);
      } catch (Reads.Unread e) {
        lacking = e;
      }
    }
    if (lacking != null) {
      throw lacking;
    }
  }

  /** Grants as much of this commit's allowance as is wanted and left. */
  public int allow(int wanted) {
    int granted = Math.min(wanted, allowance);
    allowance -= granted;
    return granted;
  }

  /** Says that these jobs will be asked for, so that one read fetches them all. */
  public void expectJobs(Collection<UUID> ids) {
    ids.stream().filter(id -> !jobs.containsKey(id)).forEach(reads::want);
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

  public void delete(String name) {
    write(name, null, RecordWrite.NEVER);
  }

  /** Sets a record that should not exist yet. */
  public void create(String name, String value, long dueAt) {
    assumeAbsent(name);
    write(name, value, dueAt);
  }

  /**
   * Spares the first try a read of a record that should not exist, and that it is going to write.
   */
  public void assumeAbsent(String name) {
    if (firstTry) {
      reads.assumeAbsent(name);
    }
  }

  /** Names a record that needs attention as soon as this commit has landed. */
  public void followUp(String name) {
    followUps = followUps.isEmpty() ? new ArrayList<>() : followUps;
    followUps.add(name);
  }

  /** Takes responsibility for the follow-ups so far. Any that nobody takes go to local workers. */
  List<String> takeFollowUps() {
    List<String> taken = followUps;
    followUps = List.of();
    return taken;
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
      } else if (change.after() != null && change.after().stage().isFinished()) {
        puts.add(change.after());
      } else if (change.after() != null) {
        inserts.add(new Insert(change.after(), change.delay()));
      }
    }
    List<RecordWrite> writes = new ArrayList<>(records.values());
    writes.removeIf(write -> write.expected() == null && write.value() == null);
    return new Commit(removals, puts, inserts, writes);
  }
}
