/**
 * The measured process: it holds one system and does what the workloads ask, one JSON line at a
 * time. {@code node/agent.js} speaks the same protocol for the systems that run on Node.
 */
@NullMarked
package io.duewheel.bench.agent;

import org.jspecify.annotations.NullMarked;
