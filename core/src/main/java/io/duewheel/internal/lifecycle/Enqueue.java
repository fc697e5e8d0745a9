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
import io.duewheel.store.Lane;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores a new job or, if its key is taken, keeps or replaces the holder. */
public final class Enqueue implements Transition<Enqueued> {
  private final UUID id;
  private final JobRequest request;
  private final byte[] payload;

  public Enqueue(UUID id, JobRequest request, byte[] payload) {
    this.id = id;
    this.request = request;
    this.payload = payload;
  }

  @Override
  public int bytes() {
    return payload.length;
  }

  @Override
  public Enqueued apply(Draft draft) {
    String key = request.key();
    String keyName =
        key == null ? null : KeyState.name(request.type().queue(), request.type().name(), key);
    if (keyName != null) {
      draft.expectRecord(keyName);
    }
    boolean maybeSentBefore = !draft.isFirstTry() || request.id() != null;
    if (maybeSentBefore && draft.job(id) != null) {
      return new Enqueued(id.toString(), true);
    }
    if (keyName == null) {
      return insert(draft, Stage.WAITING);
    }
    KeyState state = KeyState.read(draft, keyName);
    UUID alreadyReplaced = maybeSentBefore ? replacedByThis(draft, state) : null;
    return alreadyReplaced != null ? existing(alreadyReplaced) : takeKey(draft, keyName, state);
  }

  private Enqueued takeKey(Draft draft, String keyName, KeyState state) {
    if (state.holder == null && state.keeper != null) {
      return existing(state.keeper);
    }
    if (state.holder != null && request.onConflict() == OnConflict.KEEP) {
      return existing(state.holder);
    }
    // A holder that has just finished has changed the record too, so the write below will fail.
    StoredJob holder = state.holder == null ? null : draft.job(state.holder);
    if (holder != null && holder.stage() == Stage.RUNNING) {
      Details details = Details.of(holder);
      details.reason = requireNonNullElse(details.reason, "replaced by job " + id);
      Lifecycle.annotate(draft, holder, details);
      state.replaced = holder.id();
    } else if (holder != null && !holder.stage().isFinished()) {
      return replace(draft, holder);
    }
    state.holder = id;
    state.write(draft, keyName);
    return insert(draft, state.replaced != null ? Stage.BLOCKED : Stage.WAITING);
  }

  private Enqueued insert(Draft draft, Stage stage) {
    Details details = Details.of(request);
    if (details.expiresAt != null) {
      Expiry.track(draft, id, details.expiresAt);
    }
    Due due = request.due();
    draft.insert(job(id, 0, stage, Micros.of(due.notBefore()), 0, details), Micros.of(due.delay()));
    return new Enqueued(id.toString(), true);
  }

  private Enqueued replace(Draft draft, StoredJob holder) {
    Details details = Details.of(request);
    details.change = changeId();
    if (details.expiresAt != null || Details.of(holder).expiresAt != null) {
      Expiry.track(draft, holder.id(), details.expiresAt);
    }
    long dueAt = Lifecycle.dueAt(draft, request.due());
    draft.replace(
        holder,
        job(holder.id(), draft.version(), holder.stage(), dueAt, holder.enqueuedAt(), details));
    return existing(holder.id());
  }

  private StoredJob job(
      UUID jobId, long version, Stage stage, long dueAt, long enqueuedAt, Details details) {
    byte[] encoded = details.encode();
    int priority = request.options().orDefault(JobOptions::priority);
    Lane lane =
        new Lane(request.type().queue(), request.type().name(), priority, false)
            .sizedFor(payload.length + encoded.length);
    return new StoredJob(
        jobId, version, lane, stage, dueAt, 0, dueAt, enqueuedAt, payload, encoded);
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

  private long changeId() {
    return id.getLeastSignificantBits() ^ Long.rotateLeft(id.getMostSignificantBits(), 32);
  }

  private static Enqueued existing(UUID holder) {
    return new Enqueued(holder.toString(), false);
  }
}
