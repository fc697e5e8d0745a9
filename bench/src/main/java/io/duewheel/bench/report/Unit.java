package io.duewheel.bench.report;

import java.util.Locale;

/** What a figure counts. */
public enum Unit {
  JOBS_PER_SECOND("jobs/s", "%,.0f", true),
  MILLISECONDS("ms", "%,.2f", false),
  MICROS_PER_JOB("us/job", "%,.1f", false),
  BYTES("bytes", "%,.0f", false),
  JOBS("jobs", "%,.0f", false),
  PERCENT_OF_CORE("% of a core", "%.2f", false),
  CALLS_PER_SECOND("calls/s", "%.1f", false);

  private final String label;
  private final String pattern;
  private final boolean moreIsBetter;

  Unit(String label, String pattern, boolean moreIsBetter) {
    this.label = label;
    this.pattern = pattern;
    this.moreIsBetter = moreIsBetter;
  }

  public boolean isBetter(double value, double other) {
    return moreIsBetter ? value > other : value < other;
  }

  String label() {
    return label;
  }

  String format(double value) {
    return String.format(Locale.ROOT, pattern, value) + " " + label;
  }

  String boundSign() {
    return moreIsBetter ? ">=" : "<=";
  }
}
