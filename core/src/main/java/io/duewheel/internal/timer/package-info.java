/** The process's timers, and the background loops that they wake. */
@NullMarked
package io.duewheel.internal.timer;

import org.jspecify.annotations.NullMarked;
