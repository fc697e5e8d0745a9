package io.duewheel.bench.report;

/** The figure that a ratio is taken to, and what to call it. */
public record Reference(String name, double value) {}
