/** What every worker does for the whole store, with no leader: conditional commits settle races. */
@NullMarked
package io.duewheel.internal.upkeep;

import org.jspecify.annotations.NullMarked;
