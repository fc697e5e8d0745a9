/**
 * Optimistic transactions over a store: read, decide in Java, and commit on condition that nothing
 * has changed. This is what lets each rule be written once for every store.
 */
@NullMarked
package io.duewheel.internal.commit;

import org.jspecify.annotations.NullMarked;
