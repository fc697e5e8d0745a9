package io.duewheel.internal.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.StoredJob;
import java.util.Set;
import java.util.TreeSet;

/**
 * A working copy of how many jobs an unordered group is running under its concurrency limit. Jobs
 * count from their start, so that one which no worker will take uses none of the limit.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
final class GroupLoad {
  private int running;

  /** The group's lines that had a job turned away, and are to be woken when one ends. */
  private Set<String> turnedAway = new TreeSet<>();

  static String name(StoredJob job, Details details) {
    return "load\0" + job.lane().queue() + '\0' + details.group;
  }

  /** Whether the job may start. If not, it is parked. */
  static boolean admits(Draft draft, StoredJob job, Details details, int limit) {
    GroupLoad load = read(draft, job, details);
    if (load.running < limit) {
      return true;
    }
    load.turnedAway.add(UnorderedGroups.turnAway(draft, job.id(), job.lane(), details));
    load.write(draft, job, details);
    return false;
  }

  static void add(Draft draft, StoredJob job, Details details) {
    GroupLoad load = read(draft, job, details);
    load.running++;
    load.write(draft, job, details);
    details.counted = true;
  }

  /** Notes the end of the job's attempt, if that was counted. */
  static void remove(Draft draft, StoredJob job, Details details) {
    if (details.counted) {
      UnorderedGroups.expect(draft, job.lane(), details);
      GroupLoad load = read(draft, job, details);
      draft.each(load.turnedAway, line -> Chores.add(draft, Chores.Kind.FILL_PLACES, line, ""));
      load.turnedAway.clear();
      load.running--;
      load.write(draft, job, details);
      details.counted = false;
    }
  }

  private static GroupLoad read(Draft draft, StoredJob job, Details details) {
    String text = draft.record(name(job, details));
    return text == null ? new GroupLoad() : StoredJson.read(text, GroupLoad.class);
  }

  private void write(Draft draft, StoredJob job, Details details) {
    draft.write(
        name(job, details), running == 0 ? null : StoredJson.toText(this), RecordWrite.NEVER);
  }
}
