package io.duewheel;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One run of a handler, timed by the store's clock. It succeeded if it has no error. */
public record Attempt(
    Instant startedAt, Instant finishedAt, String worker, @Nullable String error) {}
