package io.duewheel.internal.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A working copy of the record that says which jobs a key reaches. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
final class KeyState {
  static final String PREFIX = "key\0";

  /** The unfinished job that has the key. */
  @Nullable UUID holder;

  /** A replaced job whose last attempt is still running. The holder is blocked until it ends. */
  @Nullable UUID replaced;

  /** The finished job that keeps the key from others, until {@link #keptUntil}. */
  @Nullable UUID keeper;

  long keptUntil;

  /** The job that ended last, while it is stored. */
  @Nullable UUID last;

  /** Dead jobs that had the key. A cancel must reach them, or a replay could undo it. */
  List<UUID> dead = new ArrayList<>();

  static String name(String queue, String type, String key) {
    return PREFIX + queue + '\0' + type + '\0' + key;
  }

  static String name(Lane lane, String key) {
    return name(lane.queue(), lane.type(), key);
  }

  static KeyState read(Draft draft, String name) {
    String text = draft.record(name);
    KeyState state = text == null ? new KeyState() : StoredJson.read(text, KeyState.class);
    if (state.keeper != null && state.keptUntil <= draft.now()) {
      state.stopKeeping();
    }
    return state;
  }

  void write(Draft draft, String name) {
    boolean empty =
        holder == null && replaced == null && keeper == null && last == null && dead.isEmpty();
    draft.write(
        name,
        empty ? null : StoredJson.toText(this),
        keeper != null ? keptUntil : RecordWrite.NEVER);
  }

  void stopKeeping() {
    keeper = null;
    keptUntil = 0;
  }

  /** The jobs that have the key now or had it last, the present holder first. */
  List<UUID> latestJobs() {
    return Stream.of(holder, replaced, last).filter(Objects::nonNull).toList();
  }

  /** The job that stands in the way of another taking the key, if any. */
  @Nullable UUID occupant() {
    return holder != null ? holder : replaced != null ? replaced : keeper;
  }
}
