package io.duewheel.bench.adapter;

/**
 * What every job carries.
 *
 * @param n the job's number within its run
 * @param due in microseconds since the epoch; for a job that is due at once, when it was made
 * @param pad text that brings the JSON to the size under test
 */
public record Payload(int n, long due, String pad) {}
