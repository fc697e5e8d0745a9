/** One small adapter for each system that runs on the JVM. */
@NullMarked
package io.duewheel.bench.adapter;

import org.jspecify.annotations.NullMarked;
