package io.duewheel.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.WorkerBuilder;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Lane;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.List;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;

/**
 * An unordered group has a number of places, and only a job with a place may run. Due jobs without
 * one are parked in line, out of the claim's way, so a huge group shows other groups only its
 * places. A job that waits for a later time gives its place up, and asks again when it is claimed.
 *
 * <p>Each type and priority in a group has places and a line of its own, so that jobs which no
 * worker takes hold up no others. {@link GroupLoad} keeps a limit across them.
 */
public final class UnorderedGroups {
  /** A line's record: its taken places, and the numbers of its spots. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  private static final class Line {
    int taken;
    long first;
    long end;

    /** Tells this line from an earlier one with the same numbers, whose spots held other jobs. */
    @SuppressWarnings("UnusedVariable") // Its work is to change the stored text.
    long version;

    static Line read(Draft draft, String name) {
      String text = draft.record(name);
      return text == null ? new Line() : StoredJson.read(text, Line.class);
    }

    void write(Draft draft, String name) {
      version = draft.version();
      draft.write(
          name, taken == 0 && isEmpty() ? null : StoredJson.toText(this), RecordWrite.NEVER);
    }

    boolean isEmpty() {
      return first == end;
    }
  }

  private static final String PREFIX = Store.LISTED + "places\0";

  private volatile ToIntFunction<String> threadsByQueue = queue -> 0;

  public static String prefix(String queue) {
    return PREFIX + queue + '\0';
  }

  /** Tells how many handlers serve each queue, so that a lone group can keep them all busy. */
  public void setThreads(ToIntFunction<String> threadsByQueue) {
    this.threadsByQueue = threadsByQueue;
  }

  /**
   * Gives a due job a place, or else parks it. Also parks one whose group is over a lowered limit.
   */
  void admit(Draft draft, UUID id, Lane lane, Details details) {
    String name = name(lane, details);
    draft.expectRecord(name);
    Rule rule = Rules.read(draft).forGroupsOf(lane.queue());
    Line line = Line.read(draft, name);
    if (details.placed && (rule.concurrency() == 0 || line.taken <= rule.concurrency())) {
      return;
    }
    if (details.placed) {
      turnAway(draft, id, lane, details);
      return;
    }
    if (line.isEmpty() && line.taken < places(rule)) {
      line.taken++;
      details.placed = true;
    } else {
      park(draft, name, line.end++, id, details);
    }
    line.write(draft, name);
  }

  /**
   * Takes a job's place from it, parks it at the front of its line, and returns the line's name.
   */
  static String turnAway(Draft draft, UUID id, Lane lane, Details details) {
    String name = name(lane, details);
    Line line = Line.read(draft, name);
    line.taken--;
    park(draft, name, --line.first, id, details);
    line.write(draft, name);
    return name;
  }

  /** Says that the job is about to leave, so that one read brings all that this needs. */
  static void expect(Draft draft, Lane lane, Details details) {
    draft.expectRecord(name(lane, details));
    draft.expectRecord(Chores.Kind.FILL_PLACES.name(name(lane, details)));
  }

  /** Frees the job's place, if it has one. */
  static void leave(Draft draft, StoredJob job, Details details) {
    if (details.placed) {
      String name = name(job.lane(), details);
      expect(draft, job.lane(), details);
      Line line = Line.read(draft, name);
      line.taken--;
      line.write(draft, name);
      details.placed = false;
      wake(draft, name);
    }
  }

  /** Has a line's free places filled. */
  public static String wake(Draft draft, String name) {
    if (!Line.read(draft, name).isEmpty()) {
      Chores.add(draft, Chores.Kind.FILL_PLACES, name, "");
    }
    return name;
  }

  /** Fills free places from the line, passing over jobs that have left. True when that is done. */
  boolean fillPlaces(Draft draft, String name) {
    draft.expectRecord(name);
    String queue = name.substring(PREFIX.length(), name.indexOf('\0', PREFIX.length()));
    int places = places(Rules.read(draft).forGroupsOf(queue));
    Line line = Line.read(draft, name);
    long end =
        line.first
            + draft.allow((int) Math.min(line.end - line.first, Math.max(0, places - line.taken)));
    List<String> spots =
        LongStream.range(line.first, end).mapToObj(number -> spot(name, number)).toList();
    for (StoredJob job : Chores.takeJobs(draft, spots)) {
      Details details = Details.of(job);
      if (job.stage() == Stage.BLOCKED
          && details.parked
          && name.equals(name(job.lane(), details))) {
        details.parked = false;
        details.placed = job.dueAt() <= draft.now();
        line.taken += details.placed ? 1 : 0;
        Lifecycle.unblock(draft, job, details);
      }
    }
    line.first = end;
    line.write(draft, name);
    return line.isEmpty() || line.taken >= places;
  }

  private int places(Rule rule) {
    return rule.concurrency() > 0
        ? rule.concurrency()
        : Math.max(
            WorkerBuilder.DEFAULT_CONCURRENCY,
            threadsByQueue.applyAsInt(requireNonNull(rule.scope().queue())));
  }

  private static void park(Draft draft, String name, long number, UUID id, Details details) {
    draft.create(spot(name, number), id.toString(), RecordWrite.NEVER);
    details.placed = false;
    details.parked = true;
  }

  private static String name(Lane lane, Details details) {
    return prefix(lane.queue()) + lane.type() + '\0' + lane.priority() + details.group;
  }

  private static String spot(String name, long number) {
    return "line" + name + '\0' + number;
  }
}
