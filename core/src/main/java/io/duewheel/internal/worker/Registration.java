package io.duewheel.internal.worker;

import io.duewheel.Handler;
import io.duewheel.JobOptions;
import org.jspecify.annotations.Nullable;

/** A handler and the jobs that it is for. A null queue or type stands for any. */
public record Registration<P>(
    @Nullable String queue,
    @Nullable String type,
    Class<P> payloadClass,
    JobOptions options,
    Handler<P> handler) {}
