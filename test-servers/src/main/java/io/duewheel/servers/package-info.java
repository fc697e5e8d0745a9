/** Private database servers on loopback with throwaway data. Start at {@link Store}. */
@NullMarked
package io.duewheel.servers;

import org.jspecify.annotations.NullMarked;
