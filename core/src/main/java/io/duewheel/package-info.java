/** The public API of Duewheel. Start at {@link io.duewheel.Duewheel}. */
@NullMarked
package io.duewheel;

import org.jspecify.annotations.NullMarked;
