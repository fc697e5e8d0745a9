package io.duewheel.servers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary directory and the process that uses it, both removed by a watching shell when its
 * input ends. A shutdown hook would not run after {@code kill -9}, but the pipe closes anyway.
 */
final class Scratch implements AutoCloseable {
  private static final String WATCH =
      """
      trap '' INT TERM HUP
      pid=
      while read -r line; do pid=$line; done
      if [ -n "$pid" ]; then
        kill -s "$2" "$pid"
        kill -s CONT "$pid"
        tries=0
        while [ $tries -lt 100 ] && kill -0 "$pid"; do sleep 0.05; tries=$((tries + 1)); done
        [ $tries -lt 100 ] || kill -s KILL "$pid"
      fi
      rm -rf "$1"
      """;

  private final Path directory;
  private final Process watcher;

  Scratch(String signal) throws IOException {
    directory = Files.createTempDirectory("duewheel-");
    watcher =
        new ProcessBuilder("sh", "-c", WATCH, "duewheel-scratch", directory.toString(), signal)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  Path directory() {
    return directory;
  }

  /** Has this process ended before the directory goes. */
  void watch(Process process) {
    tell(Long.toString(process.pid()));
  }

  /** Forgets a process that has ended, since its id may be given to another. */
  void forget() {
    tell("");
  }

  @Override
  public void close() {
    try {
      watcher.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    watcher.onExit().join();
  }

  private void tell(String line) {
    try {
      watcher.getOutputStream().write((line + "\n").getBytes(US_ASCII));
      watcher.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
