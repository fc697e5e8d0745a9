package io.duewheel.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import io.duewheel.Job;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.query.ListedRecords;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Snapshot;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * An ordered group is a doubly linked list through its jobs' details, and only a job with none
 * before it may run. One record names the last job, so the order is that of the commits that
 * appended to it, and passing the turn on touches nothing but the next job.
 */
public final class OrderedGroups {
  private static final String STALLED = Store.LISTED + "stalled\0";

  private OrderedGroups() {}

  static String name(String queue, String group) {
    return "group\0" + queue + '\0' + group;
  }

  static boolean hasJobs(Draft draft, String queue, String group) {
    return draft.record(name(queue, group)) != null;
  }

  /** Puts a job that is about to be inserted at the end of its group. */
  static void append(Draft draft, UUID id, String queue, Details details) {
    String name = name(queue, requireNonNull(details.group));
    String lastId = draft.record(name);
    // If the last job has just left, it has changed the record too, so the write below will fail.
    StoredJob last = lastId == null ? null : draft.job(UUID.fromString(lastId));
    if (last != null && !last.stage().isOver()) {
      Details lastDetails = Details.of(last);
      lastDetails.next = id;
      Lifecycle.annotate(draft, last, lastDetails);
      details.previous = last.id();
    }
    draft.write(name, id.toString(), RecordWrite.NEVER);
  }

  /** Takes a job out of its group, and gives the next its turn if this was the first. */
  static void unlink(Draft draft, StoredJob job, Details details) {
    if (details.group == null || details.unordered) {
      return;
    }
    if (details.stalls) {
      details.stalls = false;
      draft.delete(STALLED + name(job.lane().queue(), details.group));
    }
    StoredJob previous = details.previous == null ? null : draft.job(details.previous);
    StoredJob next = details.next == null ? null : draft.job(details.next);
    if (previous != null) {
      Details before = Details.of(previous);
      before.next = details.next;
      Lifecycle.annotate(draft, previous, before);
    }
    if (next != null) {
      Details after = Details.of(next);
      after.previous = details.previous;
      Lifecycle.unblock(draft, next, after);
    } else {
      String name = name(job.lane().queue(), requireNonNull(details.group));
      draft.write(name, previous == null ? null : previous.id().toString(), RecordWrite.NEVER);
    }
    details.previous = null;
    details.next = null;
  }

  /** Lists the group if its first job is about to keep others waiting without running itself. */
  static void noteStall(Draft draft, StoredJob job, Details details, Stage stage, long dueAt) {
    if (details.next != null
        && details.previous == null
        && !details.stalls
        && isStuck(stage, dueAt, draft::now)) {
      details.stalls = true;
      draft.write(
          STALLED + name(job.lane().queue(), requireNonNull(details.group)),
          job.id().toString(),
          RecordWrite.NEVER);
    }
  }

  /** The first job of each group that is dead, blocked or not yet due, and has others behind it. */
  public static Stream<Job> blockers(Store store) {
    return ListedRecords.pagesUnder(store, STALLED)
        .map(page -> page.stream().map(record -> UUID.fromString(record.getValue())).toList())
        .flatMap(
            ids -> {
              Snapshot snapshot = store.read(ids, List.of());
              return ids.stream()
                  .flatMap(id -> Stream.ofNullable(snapshot.jobs().get(id)))
                  .filter(
                      job ->
                          isStuck(job.stage(), job.dueAt(), snapshot::now)
                              && Details.of(job).next != null)
                  .map(job -> JobViews.of(job, snapshot.now()));
            });
  }

  private static boolean isStuck(Stage stage, long dueAt, LongSupplier now) {
    return stage == Stage.DEAD
        || stage == Stage.BLOCKED
        || (stage == Stage.WAITING && dueAt > now.getAsLong());
  }
}
