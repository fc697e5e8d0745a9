package io.duewheel.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import io.duewheel.Enqueued;
import io.duewheel.InputLimits;
import io.duewheel.JobRequest;
import io.duewheel.internal.codec.Ids;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.store.Chunks;
import io.duewheel.store.Store;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Enqueues jobs that name each other as prerequisites, in one commit: so no prerequisite can finish
 * and be dropped before its dependents exist, and a failure leaves no half of a graph.
 */
public final class Graph implements Transition<List<Enqueued>> {
  private final List<Enqueue> asGiven;
  private final List<Enqueue> prerequisitesFirst;

  private Graph(List<Enqueue> enqueues) {
    long size = enqueues.stream().mapToLong(enqueue -> 1 + enqueue.inCall.size()).sum();
    if (size > InputLimits.GRAPH_SIZE
        || enqueues.stream().mapToLong(Enqueue::bytes).sum() > InputLimits.GRAPH_BYTES) {
      throw new IllegalArgumentException(
          "jobs that name each other are limited to 500,000 jobs and prerequisites, and 64 MiB of payloads, in one call");
    }
    asGiven = enqueues;
    prerequisitesFirst =
        PrerequisiteOrder.of(
            enqueues,
            enqueue -> enqueue.inCall,
            enqueue ->
                new IllegalArgumentException(
                    "the prerequisites form a cycle through the job at index "
                        + enqueues.indexOf(enqueue)));
  }

  /** Works out whom each job names. Empty if none names another of the list. */
  public static Optional<Graph> among(List<Enqueue> enqueues) {
    if (enqueues.stream().noneMatch(enqueue -> enqueue.request.hasPrerequisites())) {
      return Optional.empty();
    }
    Map<Object, Enqueue> byName = new HashMap<>();
    for (Enqueue enqueue : enqueues) {
      byName.putIfAbsent(enqueue.id, enqueue);
      byName.putIfAbsent(enqueue.request, enqueue);
    }
    enqueues.forEach(enqueue -> resolve(enqueue, byName));
    return enqueues.stream().allMatch(enqueue -> enqueue.inCall.isEmpty())
        ? Optional.empty()
        : Optional.of(new Graph(enqueues));
  }

  private static void resolve(Enqueue enqueue, Map<Object, Enqueue> byName) {
    Set<Enqueue> inCall = new LinkedHashSet<>();
    Set<UUID> stored = new LinkedHashSet<>();
    for (JobRequest request : enqueue.request.afterRequests()) {
      Enqueue named = byName.get(request);
      if (named == null) {
        throw new IllegalArgumentException(
            "a request named in after must itself be in the same enqueueAll, unchanged");
      }
      inCall.add(named);
    }
    for (String text : enqueue.request.afterIds()) {
      UUID id = Ids.parse(text);
      if (id == null) {
        throw unknown(text);
      }
      Enqueue named = byName.get(id);
      if (named != null) {
        inCall.add(named);
      } else {
        stored.add(id);
      }
    }
    inCall.forEach(prerequisite -> prerequisite.awaited = true);
    enqueue.inCall = List.copyOf(inCall);
    enqueue.stored = List.copyOf(stored);
  }

  /** Refuses the call, before it stores anything, if a job names one that does not exist. */
  public static void requireKnown(Store store, List<Enqueue> enqueues) {
    List<UUID> named =
        enqueues.stream().flatMap(enqueue -> enqueue.stored.stream()).distinct().toList();
    for (List<UUID> chunk : Chunks.of(named, Prerequisites.PAGE)) {
      Set<UUID> found = store.read(chunk, List.of()).jobs().keySet();
      for (UUID id : chunk) {
        if (!found.contains(id)) {
          throw unknown(id.toString());
        }
      }
    }
  }

  /** Refuses a prerequisite that retention has dropped, since nobody can tell how it ended. */
  static void requireStored(Draft draft, UUID id) {
    if (draft.job(id) == null) {
      throw unknown(id.toString());
    }
  }

  @Override
  public int bytes() {
    return asGiven.stream().mapToInt(Enqueue::bytes).sum();
  }

  @Override
  public List<Enqueued> apply(Draft draft) {
    prerequisitesFirst.forEach(enqueue -> enqueue.answer = null);
    draft.each(prerequisitesFirst, enqueue -> enqueue.answer = enqueue.apply(draft));
    return asGiven.stream().map(enqueue -> requireNonNull(enqueue.answer)).toList();
  }

  private static IllegalArgumentException unknown(String id) {
    return new IllegalArgumentException(
        "the prerequisite "
            + id.substring(0, Math.min(id.length(), 64))
            + " is not a job in this store");
  }
}
