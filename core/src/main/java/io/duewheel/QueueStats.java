package io.duewheel;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The counts of one queue.
 *
 * @param counts a count for every state
 * @param lowerBounds the states in which counting stopped at a cap, so that there may be more
 * @param oldestReadyAge how long the oldest ready job has been due; null if none is ready
 */
public record QueueStats(
    String name,
    Map<JobState, Long> counts,
    Set<JobState> lowerBounds,
    @Nullable Duration oldestReadyAge,
    boolean paused) {

  public long count(JobState state) {
    return counts.getOrDefault(state, 0L);
  }
}
