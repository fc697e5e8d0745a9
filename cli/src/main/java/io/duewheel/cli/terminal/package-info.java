/** What a person sees: tables, progress, and text made safe to print. */
@NullMarked
package io.duewheel.cli.terminal;

import org.jspecify.annotations.NullMarked;
