package io.duewheel.store;

import java.util.Set;
import java.util.UUID;

/** The jobs whose leases were extended, and the time at which those now end. */
public record Renewal(long until, Set<UUID> jobs) {}
