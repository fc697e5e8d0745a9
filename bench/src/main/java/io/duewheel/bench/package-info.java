/** The benchmark's command line. */
@NullMarked
package io.duewheel.bench;

import org.jspecify.annotations.NullMarked;
