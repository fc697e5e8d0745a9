/** What may happen to a job, as transitions. This is the policy that every store shares. */
@NullMarked
package io.duewheel.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
