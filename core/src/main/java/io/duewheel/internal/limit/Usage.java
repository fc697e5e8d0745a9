package io.duewheel.internal.limit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.duewheel.Scope;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Commit.RecordWrite;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A working copy of how much of a queue's or a type's limit is in use. Concurrency is lent to
 * workers as permits, one for each handler that may run. Permits expire like leases, so a crash
 * cannot leak them, and settling a job never touches this record.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class Usage {
  /**
   * One worker's part.
   *
   * @param waitingSince when it began to wait with no permit, or 0
   * @param overdue whether it has expired once and been given a last moment to renew
   */
  record Share(int permits, long expiresAt, long waitingSince, boolean overdue) {}

  /** A worker that has had no permit for this long gets the next one that comes free. */
  private static final long STARVED_MICROS = 2 * Micros.PER_SECOND;

  private static final long WAITER_LIFE_MICROS = 2 * Micros.PER_SECOND;

  /** After an outage every share has expired, and their workers need a moment to come back. */
  private static final long GRACE_MICROS = 2 * Micros.PER_SECOND;

  private long spentUntil;
  private Map<String, Share> shares = new TreeMap<>();

  public static String name(Scope scope) {
    return "usage\0" + scope.queue() + '\0' + requireNonNullElse(scope.type(), "");
  }

  public static Usage read(Draft draft, Scope scope) {
    String text = draft.record(name(scope));
    Usage usage = text == null ? new Usage() : StoredJson.read(text, Usage.class);
    long now = draft.now();
    usage.shares = new TreeMap<>(usage.shares);
    usage
        .shares
        .values()
        .removeIf(share -> share.expiresAt() <= now && (share.overdue() || share.permits() == 0));
    usage.shares.replaceAll(
        (worker, share) ->
            share.expiresAt() > now
                ? share
                : new Share(share.permits(), now + GRACE_MICROS, 0, true));
    return usage;
  }

  public void writeIfChanged(Draft draft, Scope scope) {
    String text = spentUntil == 0 && shares.isEmpty() ? null : StoredJson.toText(this);
    if (!Objects.equals(text, draft.record(name(scope)))) {
      draft.write(name(scope), text, RecordWrite.NEVER);
    }
  }

  public int startsAvailable(Pacing pacing, long now) {
    return pacing.available(spentUntil, now);
  }

  /** The rate's state if so many more were to start. */
  public long spentAfter(Pacing pacing, long now, int starts) {
    return starts == 0 ? spentUntil : pacing.spend(spentUntil, now, starts);
  }

  /** Whether jobs are starting about as fast as the rate allows. */
  public boolean isPacing(Pacing pacing, long now) {
    return now < pacing.forgottenAt(spentUntil) + Micros.PER_SECOND / 10;
  }

  public void spendStarts(Pacing pacing, long now, int starts) {
    spentUntil = spentAfter(pacing, now, starts);
  }

  public int permitsOut() {
    return shares.values().stream().mapToInt(Share::permits).sum();
  }

  /** How many permits a worker may hold in all, its present ones included. */
  public int permitsFor(String worker, int limit, long now) {
    Share own = shares.get(worker);
    long aheadIfBefore =
        own != null && own.waitingSince() > 0
            ? Math.min(own.waitingSince(), now - STARVED_MICROS)
            : now - STARVED_MICROS;
    int left = limit;
    for (Map.Entry<String, Share> other : shares.entrySet()) {
      Share share = other.getValue();
      if (!other.getKey().equals(worker)) {
        left -=
            share.waitingSince() > 0 && share.waitingSince() < aheadIfBefore ? 1 : share.permits();
      }
    }
    return left;
  }

  /** Sets a worker's permits. Their expiry moves only when it must, to spare a write. */
  public void hold(String worker, int permits, long life, long now) {
    Share own = shares.get(worker);
    if (permits == 0) {
      shares.remove(worker);
    } else if (own == null
        || own.permits() != permits
        || own.overdue()
        || own.expiresAt() - now < life * 3 / 4) {
      shares.put(worker, new Share(permits, now + life, 0, false));
    }
  }

  /** Notes that a worker with no permit wants one. */
  public void await(String worker, long now) {
    Share own = shares.get(worker);
    if (own == null || own.waitingSince() == 0) {
      shares.put(worker, new Share(0, now + WAITER_LIFE_MICROS, now, false));
    } else if (own.expiresAt() - now < WAITER_LIFE_MICROS / 2) {
      shares.put(worker, new Share(0, now + WAITER_LIFE_MICROS, own.waitingSince(), false));
    }
  }
}
