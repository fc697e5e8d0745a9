/** The {@code duewheel} command: one class for each subcommand, over the public API. */
@NullMarked
package io.duewheel.cli;

import org.jspecify.annotations.NullMarked;
