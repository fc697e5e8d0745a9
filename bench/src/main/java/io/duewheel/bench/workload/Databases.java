package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Database;
import java.util.function.ToDoubleFunction;

/** Gives each run its database: a fresh one, or one that was filled beforehand. */
interface Databases {
  double measure(ToDoubleFunction<Database> run);
}
