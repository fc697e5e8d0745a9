package io.duewheel.internal.lifecycle;

import io.duewheel.JobRef;
import io.duewheel.internal.codec.Ids;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Lane;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link JobRef} in the store's terms: a job's id, or the names of its key's records. */
public record Target(@Nullable UUID id, List<String> keyNames) {

  public static Target of(JobRef ref, Supplier<List<Lane>> lanes) {
    if (ref instanceof JobRef.ById byId) {
      return new Target(Ids.parse(byId.id()), List.of());
    }
    JobRef.ByKey key = (JobRef.ByKey) ref;
    Stream<String> queues =
        key.queue() != null
            ? Stream.of(key.queue())
            : lanes.get().stream()
                .filter(lane -> lane.type().equals(key.type()))
                .map(Lane::queue)
                .distinct();
    return new Target(
        null, queues.map(queue -> KeyState.name(queue, key.type(), key.key())).toList());
  }

  /** The running job whose key this one has taken over, if any. */
  static Optional<UUID> replacedBy(Draft draft, StoredJob job) {
    return Optional.ofNullable(Details.of(job).key)
        .map(key -> KeyState.read(draft, KeyState.name(job.lane(), key)).replaced);
  }

  /** The job with this id; or an unfinished job with this key, or else the one that ended last. */
  public Optional<StoredJob> find(Draft draft) {
    List<UUID> ids = new ArrayList<>();
    if (id != null) {
      ids.add(id);
    }
    keyNames.forEach(draft::expectRecord);
    for (String name : keyNames) {
      KeyState state = KeyState.read(draft, name);
      ids.addAll(state.latestJobs());
      ids.addAll(state.dead.subList(Math.max(0, state.dead.size() - 1), state.dead.size()));
    }
    draft.expectJobs(ids);
    return ids.stream()
        .map(draft::job)
        .filter(Objects::nonNull)
        .min(
            Comparator.comparingLong(job -> job.stage().isFinished() ? -job.at() : Long.MIN_VALUE));
  }
}
