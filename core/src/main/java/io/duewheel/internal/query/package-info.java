/** Listing, counting and bulk actions, all built on walking shelves in bounded steps. */
@NullMarked
package io.duewheel.internal.query;

import org.jspecify.annotations.NullMarked;
