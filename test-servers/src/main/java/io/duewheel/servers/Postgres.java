package io.duewheel.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** PostgreSQL, with a trusted superuser. */
final class Postgres implements Flavor {
  private static final String USER = "duewheel";
  private static final int NOBODY = 65534;

  private final Path program;

  Postgres(Path program) {
    this.program = program;
  }

  @Override
  public void initialize(Path directory) throws IOException {
    if (Programs.runningAsRoot()) {
      Files.setAttribute(directory, "unix:uid", NOBODY);
    }
    Programs.run(
        directory,
        unprivileged(
            program.resolveSibling("initdb").toString(),
            "--pgdata=" + directory.resolve("data"),
            "--username=" + USER,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync"));
  }

  @Override
  public List<String> command(Path directory, int port) {
    return unprivileged(
        program.toString(),
        "-D" + directory.resolve("data"),
        "--port=" + port,
        "--listen_addresses=127.0.0.1",
        "--unix_socket_directories=");
  }

  @Override
  public String readyMessage() {
    return "database system is ready to accept connections";
  }

  @Override
  public String stopSignal() {
    return "INT";
  }

  @Override
  public String discardSignal() {
    // KILL would leak the server's shared memory.
    return "QUIT";
  }

  @Override
  public String createDatabase(int port, String name, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection(jdbcUrl(port, "postgres"));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name + " " + options);
    }
    return "postgres://" + USER + "@127.0.0.1:" + port + "/" + name;
  }

  @Override
  public String jdbcUrl(int port, String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=" + USER;
  }

  /** PostgreSQL refuses to run as root. Unlike su, setpriv leaves no process in between. */
  private static List<String> unprivileged(String... command) {
    List<String> line = new ArrayList<>();
    if (Programs.runningAsRoot()) {
      line.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    line.addAll(List.of(command));
    return line;
  }
}
