package io.duewheel.bench.agent;

import java.util.List;

/**
 * What one worker's handler saw.
 *
 * @param firstStart the first handler call, in microseconds since the epoch; 0 if there was none
 * @param ran a bit for each job that succeeded, in the order of {@link BitSet#valueOf(byte[])}, as
 *     Base64
 * @param successes how many handler calls succeeded, repeats included
 * @param early how many handler calls came before the job's due time
 * @param outOfTurn how many came out of their group's order, or before a prerequisite
 * @param delays microseconds from due time to handler start; empty in throughput runs
 */
public record Sightings(
    long firstStart, String ran, int successes, int early, int outOfTurn, List<Long> delays) {}
