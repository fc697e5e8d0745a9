/**
 * The store for Redis and Valkey: one hash of job bodies, a sorted set per shelf, and a Lua script
 * per operation. All of a store's keys share one hash tag, so any commit is atomic.
 */
@NullMarked
package io.duewheel.store.redis;

import org.jspecify.annotations.NullMarked;
