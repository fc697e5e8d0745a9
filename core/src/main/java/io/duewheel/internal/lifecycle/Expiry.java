package io.duewheel.internal.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Ends what has an end date: jobs with an {@code expiresAt}, and keys that finished jobs keep. */
public final class Expiry {
  private static final String PREFIX = "expiry\0";

  private Expiry() {}

  /** Sets, or with null clears, the record that falls due when this job expires. */
  static void track(Draft draft, UUID job, @Nullable Long expiresAt) {
    draft.write(
        PREFIX + job,
        expiresAt == null ? null : expiresAt.toString(),
        requireNonNullElse(expiresAt, RecordWrite.NEVER));
  }

  /** Deals with a record that has fallen due. */
  public static void onDue(Lifecycle lifecycle, Draft draft, String name) {
    if (name.startsWith(KeyState.PREFIX)) {
      KeyState.read(draft, name).write(draft, name);
    } else if (name.startsWith(PREFIX)) {
      expire(lifecycle, draft, UUID.fromString(name.substring(PREFIX.length())));
    }
  }

  private static void expire(Lifecycle lifecycle, Draft draft, UUID id) {
    draft.expectRecord(PREFIX + id);
    StoredJob job = draft.job(id);
    if (job == null || job.stage().isFinished()) {
      track(draft, id, null);
      return;
    }
    Details details = Details.of(job);
    if (!details.hasExpired(draft.now())) {
      track(draft, id, details.expiresAt);
    } else if (job.stage() == Stage.RUNNING) {
      // It may finish. If not, it is cancelled on its way back to wait.
      details.reason = requireNonNullElse(details.reason, Lifecycle.EXPIRED);
      Lifecycle.annotate(draft, job, details);
      track(draft, id, null);
    } else {
      details.reason = Lifecycle.EXPIRED;
      lifecycle.finish(draft, job, details, Stage.CANCELLED, draft.now());
    }
  }
}
