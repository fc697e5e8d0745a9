package io.duewheel.store;

/**
 * One lane's share of a claim.
 *
 * @param from where its first job was seen; a store may start there to pass dead index entries
 */
public record Take(Lane lane, Position from, int count, long leaseMicros) {}
