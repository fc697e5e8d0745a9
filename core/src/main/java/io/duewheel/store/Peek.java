package io.duewheel.store;

import java.util.List;

/**
 * What {@link Store#peek} saw.
 *
 * @param laneCount how many lanes exist, so that callers know when to read them again
 * @param revision the value of the record {@link Store#REVISION}, or empty
 * @param positions for each range, its positions in the order of travel
 */
public record Peek(long now, int laneCount, String revision, List<List<Position>> positions) {}
