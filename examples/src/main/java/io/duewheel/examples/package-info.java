/** Programs that show how to use Duewheel. The tests run each of them. */
@NullMarked
package io.duewheel.examples;

import org.jspecify.annotations.NullMarked;
