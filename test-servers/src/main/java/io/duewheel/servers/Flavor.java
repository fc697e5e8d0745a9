package io.duewheel.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** What differs between one server program and another. */
interface Flavor {
  /** Prepares an empty directory for the first start. */
  void initialize(Path directory) throws IOException;

  /** A command whose process is the server itself, so that signals reach it. */
  List<String> command(Path directory, int port);

  /**
   * What the server logs once it takes connections. Probing the port instead could be answered by
   * another program that took the port first.
   */
  String readyMessage();

  /** The signal for a clean shutdown that does not wait for clients. */
  default String stopSignal() {
    return "TERM";
  }

  /** The signal for the quickest end that leaves nothing behind outside the directory. */
  default String discardSignal() {
    return "KILL";
  }

  /** Creates a database and returns its store URL. */
  String createDatabase(int port, String name, String options) throws SQLException;

  String jdbcUrl(int port, String database);
}
