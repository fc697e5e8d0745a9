/**
 * The text forms that the command line and HTTP share: durations, times, rates and JSON bodies.
 * Every parser refuses bad input with an {@link IllegalArgumentException} that names the cause.
 */
@NullMarked
package io.duewheel.text;

import org.jspecify.annotations.NullMarked;
