package io.duewheel.cli.exec;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A shell command together with all that it starts. */
public final class ProcessTree {
  private static final String SHELL = "/bin/sh";
  private static final long SECONDS_TO_CLEAN_UP = 2;
  private static final boolean HAS_SETSID =
      Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
          .anyMatch(folder -> Files.isExecutable(Path.of(folder, "setsid")));

  private ProcessTree() {}

  /**
   * In a session of its own, the command is out of reach of the terminal's Ctrl-C, and its orphans
   * can be found by their process group. macOS has no setsid, and gets only the first.
   */
  static ProcessBuilder of(String command) {
    return HAS_SETSID
        ? new ProcessBuilder("setsid", SHELL, "-c", command)
        : new ProcessBuilder(SHELL, "-c", "trap '' INT; " + command);
  }

  /** Sends SIGTERM and, after a moment for cleaning up, SIGKILL. It cannot be interrupted. */
  static void end(ProcessHandle root) {
    List<ProcessHandle> members = members(root).toList();
    signalGroup(root, "TERM");
    members.forEach(ProcessHandle::destroy);
    CompletableFuture.allOf(
            members.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS)
        .join();
    members.stream().flatMap(ProcessTree::members).toList().forEach(ProcessHandle::destroyForcibly);
    signalGroup(root, "KILL");
  }

  /** Ends every command that this process is running. */
  public static void endAll() {
    ProcessHandle.current().children().parallel().forEach(ProcessTree::end);
  }

  private static Stream<ProcessHandle> members(ProcessHandle root) {
    return root.isAlive() ? Stream.concat(Stream.of(root), root.descendants()) : Stream.empty();
  }

  private static void signalGroup(ProcessHandle leader, String signal) {
    if (!HAS_SETSID) {
      return;
    }
    try {
      new ProcessBuilder(SHELL, "-c", "kill -s " + signal + " -- -" + leader.pid())
          .redirectError(Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
