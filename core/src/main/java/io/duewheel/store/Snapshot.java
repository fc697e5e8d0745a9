package io.duewheel.store;

import java.util.Map;
import java.util.UUID;

/** What {@link Store#read} found. Whatever does not exist is left out. */
public record Snapshot(long now, Map<UUID, StoredJob> jobs, Map<String, String> records) {}
