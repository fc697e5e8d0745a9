/** Enqueues a file of jobs: checks it whole, then stores it in batches. */
@NullMarked
package io.duewheel.cli.load;

import org.jspecify.annotations.NullMarked;
