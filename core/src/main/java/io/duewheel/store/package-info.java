/**
 * What a store must offer the engine. This is the seam between Duewheel's own modules, not an API
 * for applications. All times are microseconds since the epoch, by the store's clock.
 */
@NullMarked
package io.duewheel.store;

import org.jspecify.annotations.NullMarked;
