package io.duewheel;

/**
 * The answer to an enqueue.
 *
 * @param id the job that now stands for the request
 * @param created false if that is an earlier job with the same key, kept or replaced
 */
public record Enqueued(String id, boolean created) {}
