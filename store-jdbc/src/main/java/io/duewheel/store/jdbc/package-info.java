/**
 * The store for SQLite, PostgreSQL and MySQL/MariaDB. SQL here names its tables {@code
 * duewheel_...}; a {@link io.duewheel.store.jdbc.Session} puts the store's own prefix in.
 */
@NullMarked
package io.duewheel.store.jdbc;

import org.jspecify.annotations.NullMarked;
