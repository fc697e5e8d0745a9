package io.duewheel;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored schedule. Its job's payload is {@link Json}.
 *
 * @param nextTick null while it is paused
 * @param lastJob the id of the job that it enqueued last
 */
public record ScheduleStatus(
    Schedule schedule,
    boolean paused,
    @Nullable Instant nextTick,
    @Nullable Instant lastTick,
    @Nullable String lastJob) {}
