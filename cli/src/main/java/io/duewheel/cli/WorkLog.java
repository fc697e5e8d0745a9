package io.duewheel.cli;

import io.duewheel.Job;
import io.duewheel.cli.terminal.ProgressBar;
import io.duewheel.cli.terminal.Terminal;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Body;
import java.time.Instant;

/** Counts a worker's outcomes, and tells of those that an operator should see. */
final class WorkLog implements AutoCloseable {
  private final Terminal terminal;
  private final ProgressBar progress;
  private final boolean verbose;
  private long succeeded;
  private long requeued;
  private long dead;
  private long cancelled;

  WorkLog(Terminal terminal, boolean verbose) {
    this.terminal = terminal;
    this.progress = new ProgressBar(terminal, "Finished", ProgressBar.UNKNOWN);
    this.verbose = verbose;
  }

  synchronized void add(Job job) {
    switch (job.state()) {
      case SUCCEEDED -> succeeded++;
      case DEAD -> dead++;
      case CANCELLED -> cancelled++;
      default -> requeued++;
    }
    if (verbose || job.lastError() != null) {
      terminal.note(Views.time(Instant.now()) + " " + Views.outcome(job));
    }
    progress.update(succeeded + dead + cancelled);
  }

  synchronized boolean sawDeath() {
    return dead > 0;
  }

  synchronized Body body() {
    return new Body()
        .with("succeeded", succeeded)
        .with("requeued", requeued)
        .with("dead", dead)
        .with("cancelled", cancelled);
  }

  synchronized String summary() {
    return "%s succeeded, %s requeued, %s dead, %s cancelled."
        .formatted(
            Text.number(succeeded),
            Text.number(requeued),
            Text.number(dead),
            Text.number(cancelled));
  }

  @Override
  public void close() {
    progress.close();
  }
}
