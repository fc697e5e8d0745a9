/** How values turn into what is stored, and back. */
@NullMarked
package io.duewheel.internal.codec;

import org.jspecify.annotations.NullMarked;
