package io.duewheel.internal.lifecycle;

import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Pacing;

/**
 * The rate limit of one group. Its record outlives the group's jobs, until the rate forgets them.
 */
public final class GroupPace {
  private record State(long spentUntil, long forgottenAt) {}

  private static final String PREFIX = "pace\0";

  private GroupPace() {}

  static String name(String queue, String group) {
    return PREFIX + queue + '\0' + group;
  }

  /** Counts a start and returns 0, or returns the time at which one will be allowed. */
  static long tryStart(Draft draft, String name, Pacing pacing) {
    String text = draft.record(name);
    long spentUntil = text == null ? 0 : StoredJson.read(text, State.class).spentUntil();
    if (pacing.available(spentUntil, draft.now()) == 0) {
      return pacing.nextAt(spentUntil);
    }
    long spent = pacing.spend(spentUntil, draft.now(), 1);
    State state = new State(spent, pacing.forgottenAt(spent) + Micros.PER_SECOND);
    draft.write(name, StoredJson.toText(state), state.forgottenAt());
    return 0;
  }

  public static boolean owns(String record) {
    return record.startsWith(PREFIX);
  }

  public static void onDue(Draft draft, String name) {
    String text = draft.record(name);
    if (text != null && StoredJson.read(text, State.class).forgottenAt() <= draft.now()) {
      draft.delete(name);
    }
  }
}
