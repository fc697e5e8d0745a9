package io.duewheel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The entry point of the jar. */
public final class Main {
  // Held here, since java.util.logging forgets the level of a logger that nobody holds.
  private static final Logger POSTGRES_DRIVER = Logger.getLogger("org.postgresql");

  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] args) {
    POSTGRES_DRIVER.setLevel(Level.OFF);
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    boolean watched = Boolean.getBoolean("duewheel.terminal");
    System.exit(new Cli(System.in, System.out, System.err, watched, System.getenv()).run(args));
  }
}
