package io.duewheel.cli.terminal;

import java.util.concurrent.TimeUnit;

/** Shows how far long work has come. Short work, and work that nobody watches, shows nothing. */
public final class ProgressBar implements AutoCloseable {
  /** The total of work whose end is not known, which shows as a counter. */
  public static final long UNKNOWN = 0;

  private static final int COLUMNS = 24;
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final Terminal terminal;
  private final String label;
  private final long total;
  private final long startedAt = System.nanoTime();
  private long drawnAt = startedAt;

  public ProgressBar(Terminal terminal, String label, long total) {
    this.terminal = terminal;
    this.label = label;
    this.total = total;
  }

  /** Reports how many jobs are done so far. */
  public synchronized void update(long done) {
    long now = System.nanoTime();
    if (now - drawnAt < REDRAW_NANOS) {
      return;
    }
    drawnAt = now;
    String pace = Text.number((long) (done * 1e9 / (now - startedAt))) + "/s";
    terminal.status(label + " " + amount(done) + ", " + pace);
  }

  private String amount(long done) {
    if (total == UNKNOWN) {
      return Text.jobs(done);
    }
    int filled = (int) (COLUMNS * Math.min(done, total) / total);
    String bar = "#".repeat(filled) + "-".repeat(COLUMNS - filled);
    return "[" + bar + "] " + Text.number(done) + " of " + Text.number(total);
  }

  @Override
  public void close() {
    terminal.status("");
  }
}
