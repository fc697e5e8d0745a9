/** Runs a shell command for each job. */
@NullMarked
package io.duewheel.cli.exec;

import org.jspecify.annotations.NullMarked;
