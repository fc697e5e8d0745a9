/** The engine behind the public API. Nothing in or under this package is for applications. */
@NullMarked
package io.duewheel.internal;

import org.jspecify.annotations.NullMarked;
