/** The workloads, each written once for all systems, and the means to run them. */
@NullMarked
package io.duewheel.bench.workload;

import org.jspecify.annotations.NullMarked;
