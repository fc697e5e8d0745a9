package io.duewheel.servers;

import java.nio.file.Path;
import java.util.List;

/** Redis, set up as a job store needs it: with AOF and without eviction. */
final class Redis implements Flavor {
  private final Path program;

  Redis(Path program) {
    this.program = program;
  }

  @Override
  public void initialize(Path directory) {
    // Redis starts from an empty directory.
  }

  @Override
  public List<String> command(Path directory, int port) {
    return List.of(
        program.toString(),
        "--port",
        Integer.toString(port),
        "--bind",
        "127.0.0.1",
        "--dir",
        directory.toString(),
        "--appendonly",
        "yes",
        "--appendfsync",
        "everysec",
        "--maxmemory-policy",
        "noeviction");
  }

  @Override
  public String readyMessage() {
    return "Ready to accept connections";
  }

  @Override
  public String createDatabase(int port, String name, String options) {
    if (!options.isEmpty()) {
      throw new IllegalArgumentException("Redis takes no database options: " + options);
    }
    return "redis://127.0.0.1:" + port + "?prefix=" + name;
  }

  @Override
  public String jdbcUrl(int port, String database) {
    throw new UnsupportedOperationException("Redis has no JDBC URL");
  }
}
