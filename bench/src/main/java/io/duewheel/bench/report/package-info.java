/** The results as a table, as JSON and as a chart. */
@NullMarked
package io.duewheel.bench.report;

import org.jspecify.annotations.NullMarked;
