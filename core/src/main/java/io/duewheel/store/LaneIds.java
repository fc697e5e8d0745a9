package io.duewheel.store;

import io.duewheel.StoreException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that stand for lanes in a store. A lane's id is a hash of its names, so producers
 * agree on it without asking. The store keeps a list of its lanes for the way back.
 */
public final class LaneIds {
  /** The width of an id, which leaves a store room for a stage beside it. */
  public static final int BITS = 60;

  private final Map<Lane, Long> ids = new ConcurrentHashMap<>();
  private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();

  public long idOf(Lane lane) {
    Long id = ids.get(lane);
    if (id == null) {
      id = hash(lane);
      lanes.put(id, lane);
      ids.put(lane, id);
    }
    return id;
  }

  /** The lane with this id, if this process has met it. */
  public @Nullable Lane known(long id) {
    return lanes.get(id);
  }

  /** The lane with this id, for a caller that has read the store's list if it had to. */
  public Lane require(long id) {
    Lane lane = lanes.get(id);
    if (lane == null) {
      throw StoreException.refused(
          "lane " + id + " is missing from the store's list of lanes", null);
    }
    return lane;
  }

  /** The ids to send as hints after a commit. No lane has id 0, so that one wakes every worker. */
  public List<Long> hintsFor(Commit commit, long roughTime) {
    return commit.changesRevision()
        ? List.of(0L)
        : commit.lanesDueSoon(roughTime).stream().map(this::idOf).toList();
  }

  /** Passes on a hint that names a lane by its id. Anyone could have sent it. */
  public void deliver(String hint, Watch.Listener listener) {
    try {
      listener.jobWaiting(known(Long.parseLong(hint)));
    } catch (NumberFormatException notAnId) {
      listener.jobWaiting(null);
    }
  }

  private static long hash(Lane lane) {
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(lane.encode())).getLong()
          >>> (Long.SIZE - BITS);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
