/** Cron expressions, and stored schedules with the ticks that fire them. */
@NullMarked
package io.duewheel.internal.schedule;

import org.jspecify.annotations.NullMarked;
