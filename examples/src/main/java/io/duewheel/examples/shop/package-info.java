/** A small shop whose jobs do real work in a local folder. */
@NullMarked
package io.duewheel.examples.shop;

import org.jspecify.annotations.NullMarked;
