package io.duewheel;

import java.util.Map;

/**
 * The totals of a bulk action.
 *
 * @param outcomes how many jobs gave each outcome that occurred
 * @param refused how many dead jobs were not retried because their keys are taken
 */
public record Tally(Map<Outcome, Long> outcomes, long refused) {

  public long count(Outcome outcome) {
    return outcomes.getOrDefault(outcome, 0L);
  }

  /** How many jobs have been dealt with. */
  public long total() {
    return refused + outcomes.values().stream().mapToLong(Long::longValue).sum();
  }
}
