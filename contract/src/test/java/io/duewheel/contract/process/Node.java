package io.duewheel.contract.process;

import static io.duewheel.contract.harness.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.Waiting;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** A child JVM that runs {@link NodeMain}, and takes real signals. */
final class Node implements AutoCloseable {
  private final Process process;
  private final PrintStream commands;
  private final Thread reader = new Thread(this::readEvents, "node-events");
  private final Map<String, Queue<String>> events = new ConcurrentHashMap<>();

  private Node(ProcessBuilder builder) throws IOException {
    process = builder.redirectError(Redirect.DISCARD).start();
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    reader.setDaemon(true);
    reader.start();
  }

  static Node start(Sandbox sandbox) throws IOException {
    return sandbox.closeLater(new Node(java()));
  }

  static Node working(Sandbox sandbox, Duration lease) throws IOException {
    return start(sandbox).tell("open", sandbox.url()).tell("work", lease);
  }

  /** A node whose wall clock is wrong by {@code skew}. */
  static Node skewed(Sandbox sandbox, Duration skew) throws IOException {
    Node node = sandbox.closeLater(new Node(Faketime.skew(java(), skew)));
    Instant itsTime = Instant.parse(node.awaitEvents("clock", 1).get(0));
    assertThat(Duration.between(Instant.now().plus(skew), itsTime).abs())
        .as("error of the skew")
        .isLessThan(Waiting.PATIENCE);
    return node.tell("open", sandbox.url());
  }

  private static ProcessBuilder java() {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        // A killed JVM leaves SQLite's native library behind, so keep it in the build directory.
        "-Djava.io.tmpdir=" + Path.of("target").toAbsolutePath(),
        "-cp",
        System.getProperty("java.class.path"),
        NodeMain.class.getName());
  }

  Node tell(String command, Object argument) {
    commands.println(command + " " + argument);
    return this;
  }

  void release() {
    commands.println("release");
  }

  /** The details of each event of this kind so far. */
  List<String> events(String kind) {
    return List.copyOf(queueOf(kind));
  }

  List<String> awaitEvents(String kind, int atLeast) {
    await()
        .alias(atLeast + " " + kind)
        .failFast(() -> assertThat(events("failed")).as("the node's failure").isEmpty())
        .until(() -> queueOf(kind).size() >= atLeast);
    return events(kind);
  }

  void signal(String name) throws IOException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
    assertThat(kill.onExit().join().exitValue()).as("exit code of kill").isZero();
  }

  /** Sends SIGSTOP, and waits until it has taken effect. */
  void freeze() throws IOException {
    signal("STOP");
    ProcessBuilder state =
        new ProcessBuilder("ps", "-o", "state=", "-p", Long.toString(process.pid()));
    await()
        .until(
            () ->
                new String(state.start().getInputStream().readAllBytes(), UTF_8)
                    .strip()
                    .startsWith("T"));
  }

  void kill() throws IOException {
    signal("KILL");
    awaitExit();
  }

  /** Whether the process has ended, and all its events have been read. */
  boolean hasExited() {
    return !process.isAlive() && !reader.isAlive();
  }

  void awaitExit() {
    await().alias("the node's exit").until(this::hasExited);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private Queue<String> queueOf(String kind) {
    return events.computeIfAbsent(kind, first -> new LinkedBlockingQueue<>());
  }

  private void readEvents() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line; (line = lines.readLine()) != null; ) {
        int space = line.indexOf(' ');
        queueOf(line.substring(0, Math.max(space, 0))).add(line.substring(space + 1));
      }
    } catch (IOException e) {
      queueOf("failed").add(e.toString());
    }
  }
}
