package io.duewheel.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The life of one server program: start, stop, kill and restart on one port and directory. */
final class ServerProcess implements Server {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Flavor flavor;
  private final List<String> extraOptions;
  private final Scratch scratch;
  private final int port;
  private final AtomicInteger databases = new AtomicInteger();
  private Process process;

  static Server start(Flavor flavor, List<String> extraOptions) throws IOException {
    Scratch scratch = new Scratch(flavor.discardSignal());
    try {
      flavor.initialize(scratch.directory());
      return new ServerProcess(flavor, extraOptions, scratch);
    } catch (IOException | RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private ServerProcess(Flavor flavor, List<String> extraOptions, Scratch scratch)
      throws IOException {
    this.flavor = flavor;
    this.extraOptions = extraOptions;
    this.scratch = scratch;
    this.port = freePort();
    this.process = launch();
  }

  @Override
  public String newDatabase(String createOptions) {
    // A fixed width, so that no Redis prefix begins with another.
    String name = "jobs%05d".formatted(databases.incrementAndGet());
    try {
      return flavor.createDatabase(port, name, createOptions);
    } catch (SQLException e) {
      throw new IllegalStateException("cannot create database " + name, e);
    }
  }

  @Override
  public String jdbcUrl(String storeUrl) {
    return flavor.jdbcUrl(port, URI.create(storeUrl).getPath().replace("/", ""));
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public synchronized long pid() {
    return process.pid();
  }

  @Override
  public synchronized void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    awaitExit();
    // PostgreSQL will not start while an old backend holds its memory. A zombie has no command.
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (children.stream().anyMatch(child -> child.info().command().isPresent())) {
      pause(deadline, "the server's children did not end");
    }
  }

  @Override
  public synchronized void stop() {
    if (process.isAlive()) {
      String kill = "kill -s " + flavor.stopSignal() + " " + process.pid();
      Programs.run(scratch.directory(), List.of("sh", "-c", kill));
    }
    awaitExit();
  }

  @Override
  public synchronized void restart() {
    stop();
    try {
      process = launch();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    scratch.close();
  }

  private Process launch() throws IOException {
    List<String> command = new ArrayList<>(flavor.command(scratch.directory(), port));
    command.addAll(extraOptions);
    Path log = scratch.directory().resolve("server.log");
    Process started =
        new ProcessBuilder(command)
            .directory(scratch.directory().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    scratch.watch(started);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      boolean alive = started.isAlive();
      String output = Files.readString(log, ISO_8859_1);
      if (!alive) {
        scratch.forget();
        throw new IllegalStateException(command + " ended at its start:\n" + output);
      }
      if (output.contains(flavor.readyMessage())) {
        return started;
      }
      pause(deadline, command + " did not become ready:\n" + output);
    }
  }

  private void awaitExit() {
    process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    scratch.forget();
  }

  private static void pause(long deadline, String complaint) {
    if (System.nanoTime() - deadline > 0) {
      throw new IllegalStateException(complaint);
    }
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
  }

  /** Below the ephemeral range, where no outgoing connection takes it during a restart. */
  private static int freePort() throws IOException {
    for (int attempt = 1; ; attempt++) {
      int candidate = ThreadLocalRandom.current().nextInt(12_000, 22_000);
      try (ServerSocket socket = new ServerSocket(candidate, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        if (attempt == 100) {
          throw taken;
        }
      }
    }
  }
}
