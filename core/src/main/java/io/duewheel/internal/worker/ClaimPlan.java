package io.duewheel.internal.worker;

import io.duewheel.internal.commit.Committer;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shares one claim among lanes, so that jobs go by priority, then due time, then id, as if there
 * were one shelf. It merges the positions that a peek found, and stops where it would have to
 * guess.
 */
final class ClaimPlan {
  private static final class Share {
    final Front front;
    final List<Position> seen;
    int count;

    Share(Front front, List<Position> seen) {
      this.front = front;
      this.seen = seen;
    }

    Position next() {
      return seen.get(count);
    }

    boolean sawAll() {
      return seen.size() < front.depth;
    }
  }

  private static final Comparator<Share> ORDER =
      Comparator.<Share>comparingInt(share -> -share.front.lane.priority())
          .thenComparing(Share::next);

  private final List<Share> due = new ArrayList<>();
  private final long now;
  private long nextAt = Long.MAX_VALUE;
  private int total;
  private int weight;
  private @Nullable Share openEnded;

  /**
   * Plans a claim.
   *
   * @param idle how many jobs can start at once; some lanes' jobs are taken only for those places
   * @param room how many jobs to take at most
   */
  ClaimPlan(List<Front> fronts, Peek peek, Quota quota, int idle, int room) {
    now = peek.now();
    Queue<Share> queue = new PriorityQueue<>(ORDER);
    for (int i = 0; i < fronts.size(); i++) {
      Share share = new Share(fronts.get(i), peek.positions().get(i));
      share.front.clearUpTo(share.seen.isEmpty() ? Position.LAST : share.next(), now);
      if (offer(queue, share)) {
        due.add(share);
        quota.expect(share.front);
      }
    }
    merge(queue, quota, idle, room);
  }

  private void merge(Queue<Share> queue, Quota quota, int idle, int room) {
    for (Share share = queue.poll(); share != null; share = queue.poll()) {
      Lane lane = share.front.lane;
      int allowed = quota.room(share.front);
      if (allowed <= 0) {
        nextAt = Math.min(nextAt, Math.max(now + 1, quota.reopensAt(share.front)));
        continue;
      }
      int fits =
          Math.min(
              (share.front.prefetchable ? room : Math.min(idle, room)) - total,
              (Committer.MAX_BATCH - weight) / lane.weight());
      if (fits <= 0) {
        nextAt = now;
        return;
      }
      boolean unrivalled =
          queue.isEmpty() || queue.element().front.lane.priority() < lane.priority();
      boolean endless =
          unrivalled && !share.sawAll() && share.seen.get(share.seen.size() - 1).at() <= now;
      openEnded = endless ? share : openEnded;
      int count = endless ? Math.min(fits, allowed) : 1;
      add(share, count);
      quota.take(share.front, count);
      if (share.count >= share.seen.size() && !share.sawAll()) {
        nextAt = now;
        return;
      }
      offer(queue, share);
    }
  }

  private void add(Share share, int count) {
    share.count += count;
    total += count;
    weight += count * share.front.lane.weight();
  }

  /** Queues a lane if its next job is due, and otherwise notes when that will be. */
  private boolean offer(Queue<Share> queue, Share share) {
    long at =
        share.count < share.seen.size()
            ? share.front.availableAt(share.next(), now)
            : Long.MAX_VALUE;
    if (at > now) {
      nextAt = Math.min(nextAt, at);
      return false;
    }
    return queue.add(share);
  }

  List<Take> takes() {
    return due.stream()
        .filter(share -> share.count > 0)
        .map(
            share ->
                new Take(share.front.lane, share.seen.get(0), share.count, share.front.leaseMicros))
        .toList();
  }

  /** The store's time at which a job that this plan leaves is due, if it saw one. */
  long nextAt() {
    return nextAt;
  }

  /** Moves the cursors past the claimed jobs, and sizes the next peek by what this one needed. */
  void learn(List<StoredJob> claimedInOrder) {
    Map<Lane, List<StoredJob>> byLane =
        claimedInOrder.stream().collect(Collectors.groupingBy(StoredJob::lane));
    for (Share share : due) {
      Front front = share.front;
      List<StoredJob> jobs = byLane.getOrDefault(front.lane, List.of());
      if (share.count > 0) {
        front.claimed(jobs.size(), now);
      }
      if (!jobs.isEmpty()) {
        front.clearUpTo(position(jobs.get(jobs.size() - 1)), now);
      }
      front.depth =
          Math.min(Committer.MAX_BATCH, nextDepth(share, jobs.size())) + Front.LEAST_DEPTH;
    }
  }

  private int nextDepth(Share share, int claimed) {
    if (share == openEnded) {
      return claimed < share.count && due.size() > 1 ? 2 * claimed : 0;
    }
    if (share.count == share.front.depth) {
      return 8 * share.count;
    }
    return 2 * Math.max(share.count, openEnded == null ? total / due.size() : 0);
  }

  static Position position(StoredJob job) {
    return new Position(job.dueAt(), job.id());
  }
}
