package io.duewheel.servers;

/**
 * A private server. It ends and its data is deleted on {@link #close}, or else when this JVM ends,
 * even by {@code kill -9}. SQLite has no process: the methods that concern one throw there.
 */
public interface Server extends AutoCloseable {
  /** The store URL of a fresh, empty database (on Redis, of an unused key prefix). */
  default String newDatabase() {
    return newDatabase("");
  }

  /**
   * Like {@link #newDatabase()}, on a SQL server.
   *
   * @param createOptions what follows {@code CREATE DATABASE name}, such as {@code CHARACTER SET
   *     latin1}
   */
  String newDatabase(String createOptions);

  /** The plain JDBC URL, with credentials, for a URL that {@link #newDatabase} returned. */
  String jdbcUrl(String storeUrl);

  /** The port on 127.0.0.1. */
  int port();

  /** The id of the server's main process. It changes with each restart. */
  long pid();

  /** Ends the server as {@code kill -9} does, and keeps its data. */
  void kill();

  /** Shuts the server down cleanly, and keeps its data. */
  void stop();

  /** Stops the server if it runs, then starts it on the same port and data. */
  void restart();

  @Override
  void close();
}
