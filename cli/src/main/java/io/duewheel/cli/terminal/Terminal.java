package io.duewheel.cli.terminal;

import io.duewheel.text.Body;
import java.io.InputStream;
import java.io.PrintStream;

/**
 * The standard streams: results on stdout, all else on stderr. Every line is escaped here, so no
 * command can forget to.
 */
public final class Terminal {
  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private final boolean watched;
  private boolean statusShown;
  private boolean midLine;

  /**
   * Wraps the streams.
   *
   * @param watched whether stderr is a terminal, on which progress can be drawn
   */
  public Terminal(InputStream in, PrintStream out, PrintStream err, boolean watched) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.watched = watched;
  }

  public InputStream in() {
    return in;
  }

  public boolean isWatched() {
    return watched;
  }

  /** Prints one line of the result. */
  public void print(String line) {
    write(out, Text.escape(line) + "\n");
  }

  public void print(Table table) {
    table.lines().forEach(this::print);
  }

  /** Prints JSON as it is, since a payload keeps its spelling. */
  public void print(Body body) {
    write(out, body + "\n");
  }

  /** Prints one line that is not part of the result. */
  public void note(String line) {
    write(err, Text.escape(line) + "\n");
  }

  /** Asks a question, and leaves the cursor after it. */
  public void prompt(String question) {
    write(err, Text.escape(question) + " ");
  }

  /** Passes a child process's output on, untouched. */
  public synchronized void relay(boolean toStdout, byte[] bytes, int length) {
    status("");
    PrintStream stream = toStdout ? out : err;
    stream.write(bytes, 0, length);
    stream.flush();
    midLine = bytes[length - 1] != '\n';
  }

  /** Replaces the status line, which an empty text removes. */
  synchronized void status(String text) {
    if (watched && !midLine && (statusShown || !text.isEmpty())) {
      err.print("\r" + text + "\033[K");
      err.flush();
      statusShown = !text.isEmpty();
    }
  }

  private synchronized void write(PrintStream stream, String text) {
    status("");
    stream.print(text);
    stream.flush();
  }
}
