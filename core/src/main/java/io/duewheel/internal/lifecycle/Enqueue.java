package io.duewheel.internal.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Due;
import io.duewheel.Enqueued;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.OnConflict;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Lane;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores a new job or, if its key is taken, keeps or replaces the holder. */
public final class Enqueue implements Transition<Enqueued> {
  final UUID id;
  final JobRequest request;

  /** Its prerequisites in the same call and in the store, as {@link Graph} works them out. */
  List<Enqueue> inCall = List.of();

  List<UUID> stored = List.of();

  /** Whether another job of the same call names it as a prerequisite. */
  boolean awaited;

  /** Within a graph, what the current pass made of it. */
  @Nullable Enqueued answer;

  private final Lifecycle lifecycle;
  private final byte[] payload;
  private @Nullable String schedule;
  private @Nullable Long scheduledFor;

  public Enqueue(Lifecycle lifecycle, UUID id, JobRequest request, byte[] payload) {
    this.lifecycle = lifecycle;
    this.id = id;
    this.request = request;
    this.payload = payload;
  }

  public Enqueue fromSchedule(String name, long tick) {
    schedule = name;
    scheduledFor = tick;
    return this;
  }

  @Override
  public int bytes() {
    return payload.length;
  }

  @Override
  public Enqueued apply(Draft draft) {
    return apply(draft, !draft.isFirstTry() || request.id() != null);
  }

  /** For an id that was made in this very pass, and so cannot have been sent before. */
  public Enqueued applyAsNew(Draft draft) {
    return apply(draft, false);
  }

  private Enqueued apply(Draft draft, boolean maybeSentBefore) {
    String keyName =
        request.key() == null ? null : KeyState.name(queue(), request.type().name(), request.key());
    if (keyName != null) {
      draft.expectRecord(keyName);
    }
    if (request.group() != null) {
      Rules.expect(draft);
      draft.expectRecord(OrderedGroups.name(queue(), request.group()));
    }
    if (maybeSentBefore && draft.job(id) != null) {
      return new Enqueued(id.toString(), true);
    }
    if (keyName == null) {
      return insert(draft, false);
    }
    KeyState state = KeyState.read(draft, keyName);
    UUID alreadyReplaced = maybeSentBefore ? replacedByThis(draft, state) : null;
    return alreadyReplaced != null ? existing(alreadyReplaced) : takeKey(draft, keyName, state);
  }

  private Enqueued takeKey(Draft draft, String keyName, KeyState before) {
    if (before.holder == null && before.keeper != null) {
      if (awaited) {
        Graph.requireStored(draft, before.keeper);
      }
      return existing(before.keeper);
    }
    if (before.holder != null && request.onConflict() == OnConflict.KEEP) {
      if (awaited) {
        // A condition, or dependents could be tied to a holder that has just ended and gone.
        before.write(draft, keyName);
      }
      return existing(before.holder);
    }
    KeyState state = before;
    // A holder that has just finished has changed the record too, so the write below will fail.
    StoredJob holder = state.holder == null ? null : draft.job(state.holder);
    if (holder != null && !holder.stage().isFinished()) {
      Details details = Details.of(holder);
      if (holder.stage() != Stage.RUNNING && fitsPlaceOf(details)) {
        return replace(draft, holder, details);
      }
      details.reason = requireNonNullElse(details.reason, "replaced by job " + id);
      if (holder.stage() == Stage.RUNNING) {
        Lifecycle.annotate(draft, holder, details);
        state.replaced = holder.id();
      } else {
        lifecycle.finish(draft, holder, details, Stage.CANCELLED, draft.now());
        state = KeyState.read(draft, keyName);
        state.stopKeeping();
      }
    }
    state.holder = id;
    state.write(draft, keyName);
    return insert(draft, state.replaced != null);
  }

  /** Whether the holder can take this request over without changing whom it waits for. */
  private boolean fitsPlaceOf(Details holder) {
    return !request.hasPrerequisites()
        && (request.group() == null || request.group().equals(holder.group));
  }

  private Enqueued insert(Draft draft, boolean afterReplaced) {
    Details details = details();
    details.afterReplaced = afterReplaced;
    if (details.expiresAt != null) {
      Expiry.track(draft, id, details.expiresAt);
    }
    if (request.hasPrerequisites()) {
      awaitPrerequisites(draft, details);
    }
    if (details.group != null) {
      joinGroup(draft, details, details.group);
    }
    Due due = request.due();
    Stage stage = details.isBlocked() ? Stage.BLOCKED : Stage.WAITING;
    draft.insert(job(id, stage, Micros.of(due.notBefore()), 0, details), Micros.of(due.delay()));
    return new Enqueued(id.toString(), true);
  }

  private void awaitPrerequisites(Draft draft, Details details) {
    Set<UUID> ids = new LinkedHashSet<>();
    for (Enqueue prerequisite : inCall) {
      // One with a key may turn out to be an earlier job. With no answer yet, this pass is void.
      if (prerequisite.answer != null) {
        ids.add(UUID.fromString(prerequisite.answer.id()));
      }
    }
    int inThisCommit = ids.size();
    ids.addAll(stored);
    new Dependencies(lifecycle, draft).await(id, details, List.copyOf(ids), inThisCommit);
  }

  private void joinGroup(Draft draft, Details details, String group) {
    details.unordered =
        Rules.read(draft).forGroupsOf(queue()).unordered()
            && !OrderedGroups.hasJobs(draft, queue(), group);
    if (!details.unordered) {
      OrderedGroups.append(draft, id, queue(), details);
    } else if (!details.isBlocked() && Lifecycle.dueAt(draft, request.due()) <= draft.now()) {
      lifecycle.unorderedGroups().admit(draft, id, lane(), details);
    }
  }

  private Enqueued replace(Draft draft, StoredJob holder, Details old) {
    if (holder.lane().priority() != lane().priority()) {
      // Its new priority has another line, which it joins when it is claimed.
      UnorderedGroups.leave(draft, holder, old);
      old.parked = false;
    }
    Details details = details();
    details.takeTiesOf(old);
    details.change = changeId();
    if (details.expiresAt != null || old.expiresAt != null) {
      Expiry.track(draft, holder.id(), details.expiresAt);
    }
    long dueAt = Lifecycle.dueAt(draft, request.due());
    StoredJob replaced = job(holder.id(), holder.stage(), dueAt, holder.enqueuedAt(), details);
    draft.replace(holder, replaced);
    Lifecycle.postpone(draft, replaced, details, dueAt);
    return existing(holder.id());
  }

  private Details details() {
    Details details = Details.of(request);
    details.schedule = schedule;
    details.scheduledFor = scheduledFor;
    return details;
  }

  private StoredJob job(UUID jobId, Stage stage, long dueAt, long enqueuedAt, Details details) {
    byte[] encoded = details.encode();
    Lane lane = lane().sizedFor(payload.length + encoded.length);
    return new StoredJob(jobId, 0, lane, stage, dueAt, 0, dueAt, enqueuedAt, payload, encoded);
  }

  private @Nullable UUID replacedByThis(Draft draft, KeyState state) {
    if (request.onConflict() == OnConflict.REPLACE) {
      draft.expectJobs(state.latestJobs());
      for (UUID candidate : state.latestJobs()) {
        StoredJob job = draft.job(candidate);
        if (job != null && Details.of(job).change == changeId()) {
          return candidate;
        }
      }
    }
    return null;
  }

  private Lane lane() {
    return new Lane(
        queue(), request.type().name(), request.options().orDefault(JobOptions::priority), false);
  }

  private String queue() {
    return request.type().queue();
  }

  private long changeId() {
    return id.getLeastSignificantBits() ^ Long.rotateLeft(id.getMostSignificantBits(), 32);
  }

  private static Enqueued existing(UUID holder) {
    return new Enqueued(holder.toString(), false);
  }
}
