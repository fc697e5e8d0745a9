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

/** MySQL or MariaDB, with users that have passwords. */
final class MySqlFamily implements Flavor {
  private static final String USER = "duewheel";

  // MySQL caches a user's login and then skips its stricter first handshake. Our own connections
  // use another user, so that a client of the store URL meets that handshake as on a stock server.
  private static final String ADMIN = "admin";
  private static final String PASSWORD = "throwaway-secret";

  private final Store store;
  private final Path program;

  MySqlFamily(Store store, Path program) {
    this.store = store;
    this.program = program;
  }

  @Override
  public void initialize(Path directory) throws IOException {
    Files.writeString(directory.resolve("users.sql"), createUser(USER) + createUser(ADMIN));
    List<String> command;
    if (store == Store.MYSQL) {
      command = commandOn(directory, program);
      command.add("--initialize-insecure");
    } else {
      command = commandOn(directory, Programs.mariadbInstaller(program));
      command.addAll(List.of("--skip-test-db", "--skip-name-resolve"));
    }
    // Only for this step: a crash here loses nothing.
    command.add("--innodb-flush-log-at-trx-commit=0");
    Programs.run(directory, command);
  }

  @Override
  public List<String> command(Path directory, int port) {
    List<String> command = commandOn(directory, program);
    command.addAll(
        List.of(
            "--port=" + port,
            "--bind-address=127.0.0.1",
            "--skip-name-resolve",
            "--socket=" + directory.resolve("socket"),
            "--pid-file=" + directory.resolve("pid"),
            "--init-file=" + directory.resolve("users.sql"),
            // MySQL's default, and what Debian's configuration gives MariaDB.
            "--character-set-server=utf8mb4"));
    if (store == Store.MYSQL) {
      command.add("--mysqlx=OFF");
    }
    return command;
  }

  @Override
  public String readyMessage() {
    return "ready for connections";
  }

  @Override
  public String createDatabase(int port, String name, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection(jdbcUrl(port, ""));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name + " " + options);
    }
    return "%s://%s:%s@127.0.0.1:%s/%s".formatted(store.id(), USER, PASSWORD, port, name);
  }

  @Override
  public String jdbcUrl(int port, String database) {
    return "jdbc:mariadb://127.0.0.1:%s/%s?user=%s&password=%s&allowPublicKeyRetrieval=true"
        .formatted(port, database, ADMIN, PASSWORD);
  }

  private static List<String> commandOn(Path directory, Path executable) {
    List<String> command = new ArrayList<>();
    command.add(executable.toString());
    command.add("--no-defaults");
    command.add("--datadir=" + directory.resolve("data"));
    // A starting server deletes the temporary tables it finds, even those of another server.
    command.add("--tmpdir=" + directory);
    if (Programs.runningAsRoot()) {
      command.add("--user=root");
    }
    return command;
  }

  private static String createUser(String name) {
    return """
        CREATE USER IF NOT EXISTS '%1$s'@'%%' IDENTIFIED BY '%2$s';
        GRANT ALL ON *.* TO '%1$s'@'%%' WITH GRANT OPTION;
        """
        .formatted(name, PASSWORD);
  }
}
