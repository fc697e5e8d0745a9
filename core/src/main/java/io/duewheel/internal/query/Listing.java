package io.duewheel.internal.query;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.lifecycle.Details;
import io.duewheel.internal.lifecycle.JobViews;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Snapshot;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages through the jobs that a query matches. */
public final class Listing {
  /**
   * A page of stored jobs.
   *
   * @param began the store's time at the first page
   */
  public record Found(List<StoredJob> jobs, long began, long now, @Nullable String cursor) {}

  private static final int MOST_EXAMINED = 10_000;
  private static final int MOST_PAGE_BYTES = 16 << 20;

  private final Store store;
  private final Shelves shelves;

  public Listing(Store store, Shelves shelves) {
    this.store = store;
    this.shelves = shelves;
  }

  public Stream<Found> pages(JobQuery query) {
    return Stream.iterate(
            Optional.of(page(query)),
            Optional::isPresent,
            page -> page.map(Found::cursor).map(cursor -> page(query.cursor(cursor))))
        .map(Optional::orElseThrow);
  }

  public Found page(JobQuery query) {
    Cursor cursor = query.cursor() == null ? null : Cursor.parse(query.cursor());
    long now = shelves.now();
    List<JobState> states =
        query.state() != null ? List.of(query.state()) : List.of(JobState.values());
    if (cursor == null) {
      cursor = new Cursor(now, states.get(0), null);
    } else if (!states.contains(cursor.state())) {
      throw Cursor.notOurs(null);
    }
    PageFiller page = new PageFiller(query, now);
    for (JobState state : states.subList(states.indexOf(cursor.state()), states.size())) {
      Position rest =
          page.fill(
              walk(query, state, cursor.began(), state == cursor.state() ? cursor.from() : null));
      if (rest != null) {
        return new Found(
            page.jobs, cursor.began(), page.now, new Cursor(cursor.began(), state, rest).encode());
      }
    }
    return new Found(page.jobs, cursor.began(), page.now, null);
  }

  private Entries walk(JobQuery query, JobState state, long began, @Nullable Position from) {
    List<Range> ranges = new ArrayList<>();
    for (Lane lane : shelves.lanes()) {
      if (matches(query.queue(), lane.queue()) && matches(query.type(), lane.type())) {
        for (Range whole : StateRanges.of(lane, state, began)) {
          Range range =
              whole.backwards() && query.since() != null
                  ? whole.until(Micros.of(query.since()))
                  : whole;
          ranges.add(from != null && state != JobState.RUNNING ? range.from(from) : range);
        }
      }
    }
    return state == JobState.RUNNING
        ? new RunningById(shelves, ranges, requireNonNullElse(from, Position.FIRST))
        : new Walk(shelves, ranges, isSelective(query) ? Committer.MAX_BATCH : query.limit());
  }

  /** Whether a job is still where the walk saw it, as far as users can tell. */
  static boolean isInStateOf(StoredJob job, Stage seen) {
    return job.stage() == seen || (job.stage().isOver() && seen.isOver());
  }

  private static boolean isSelective(JobQuery query) {
    return query.key() != null
        || query.group() != null
        || query.error() != null
        || query.since() != null;
  }

  private static boolean matches(@Nullable String wanted, @Nullable String actual) {
    return wanted == null || wanted.equals(actual);
  }

  private final class PageFiller {
    final List<StoredJob> jobs = new ArrayList<>();
    final JobQuery query;
    long now;
    int examined;
    long bytes;

    PageFiller(JobQuery query, long now) {
      this.query = query;
      this.now = now;
    }

    /** Adds the matching jobs, and returns the first position for which there was no room. */
    @Nullable Position fill(Entries walk) {
      while (walk.next() != null && !isFull() && examined < MOST_EXAMINED) {
        List<Entries.Entry> entries =
            walk.take(isSelective(query) ? Committer.MAX_BATCH : query.limit() - jobs.size());
        Snapshot snapshot = store.read(entries.stream().map(Entries.Entry::id).toList(), List.of());
        now = snapshot.now();
        for (Entries.Entry entry : entries) {
          if (isFull()) {
            return entry.position();
          }
          examined += entry.shelf().lane().weight();
          StoredJob job = snapshot.jobs().get(entry.id());
          if (job != null && isWanted(job, entry)) {
            jobs.add(job);
            bytes += job.bytes();
          }
        }
      }
      return walk.next();
    }

    private boolean isFull() {
      return jobs.size() >= query.limit() || bytes >= MOST_PAGE_BYTES;
    }

    private boolean isWanted(StoredJob job, Entries.Entry entry) {
      if (!isInStateOf(job, entry.shelf().stage())
          || (query.state() != null && JobViews.state(job, now) != query.state())) {
        return false;
      }
      if (!isSelective(query)) {
        return true;
      }
      Details details = Details.of(job);
      String error = details.lastError();
      long time = job.stage().isFinished() ? job.at() : job.enqueuedAt();
      return matches(query.key(), details.key())
          && matches(query.group(), details.group())
          && (query.error() == null || (error != null && error.contains(query.error())))
          && (query.since() == null || time >= Micros.of(query.since()));
    }
  }
}
