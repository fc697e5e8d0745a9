package io.duewheel.contract.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Sets the wall clock of a child process wrong. */
final class Faketime {
  private Faketime() {}

  static ProcessBuilder skew(ProcessBuilder child, Duration skew) {
    assumeInstalled();
    child.command().addAll(0, List.of("faketime", "-m", "-f", "%+d".formatted(skew.toSeconds())));
    // The JVM's timed waits go by the monotonic clock, and spin if that is touched.
    child.environment().put("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    child.environment().put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    return child;
  }

  private static void assumeInstalled() {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "faketime")));
    String missing = "faketime is not installed; ./test installs it where it can";
    if ("true".equals(System.getenv("CI"))) {
      assertThat(installed).withFailMessage(missing).isTrue();
    }
    assumeTrue(installed, missing);
  }
}
