package io.duewheel.store;

import java.util.List;

/**
 * What {@link Store#peek} saw.
 *
 * @param laneCount how many lanes exist, so that callers know when to read them again
 * @param positions for each range, its positions in the order of travel
 */
public record Peek(long now, int laneCount, List<List<Position>> positions) {}
