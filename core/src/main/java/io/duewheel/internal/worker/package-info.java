/**
 * A worker's threads. The claimer fills the runners' queue, the runners call handlers, the settler
 * stores their verdicts, and the renewer keeps the leases of everything in between.
 */
@NullMarked
package io.duewheel.internal.worker;

import org.jspecify.annotations.NullMarked;
