package io.duewheel.bench.adapter;

import io.duewheel.servers.Store;

/** Where a run's jobs go. The JDBC URL is empty on Redis. */
public record Database(Store store, String url, String jdbcUrl) {}
