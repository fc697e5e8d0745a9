/** Pauses, holds and limits: the rules that operators set, and how much of each is in use. */
@NullMarked
package io.duewheel.internal.limit;

import org.jspecify.annotations.NullMarked;
