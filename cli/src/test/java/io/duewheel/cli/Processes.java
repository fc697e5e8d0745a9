package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs real processes in a folder, and ends those that a test leaves. */
final class Processes implements AutoCloseable {
  static final Path JAR = Path.of("target/duewheel.jar").toAbsolutePath();
  static final Duration PATIENCE = Duration.ofSeconds(60);

  record Running(Process process, Path out, Path err) {
    Result finish() throws IOException, InterruptedException {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as("it ended").isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    void awaitLog(String text) {
      await().atMost(PATIENCE).until(() -> Files.readString(err).contains(text));
    }
  }

  private final Path folder;
  private final String store;
  private final List<Process> started = new ArrayList<>();

  Processes(Path folder, String store) {
    this.folder = folder;
    this.store = store;
  }

  static List<String> jar(String... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                JAR.toString()));
    command.addAll(List.of(args));
    return command;
  }

  Running duewheel(String... args) throws IOException {
    return start(jar(args));
  }

  Running start(List<String> command) throws IOException {
    Path out = folder.resolve(started.size() + ".out");
    Path err = folder.resolve(started.size() + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("DUEWHEEL_STORE", store);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("SHOP_") || name.equals("JAVA_TOOL_OPTIONS"));
    Process process = builder.start();
    started.add(process);
    return new Running(process, out, err);
  }

  /** Waits until a job has written whole lines to a file, and returns them. */
  List<String> awaitLines(String name, int count) {
    Path file = folder.resolve(name);
    await().atMost(PATIENCE).until(() -> Files.exists(file));
    return await()
        .atMost(PATIENCE)
        .until(
            () -> Files.readString(file),
            text -> text.endsWith("\n") && text.lines().count() >= count)
        .lines()
        .toList();
  }

  @Override
  public void close() {
    for (Process process : started) {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }
}
