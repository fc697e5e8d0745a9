package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Database;
import io.duewheel.servers.Server;
import io.duewheel.servers.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import redis.clients.jedis.Jedis;

/** One store's server, on which all systems are measured in turn. */
final class Site implements AutoCloseable {
  private final Store store;
  private final Server server;

  /** PostgreSQL drops a database only from another one. */
  private final Database spare;

  Site(Store store) {
    this.store = store;
    this.server = store.start();
    this.spare = create();
  }

  int port() {
    return server.port();
  }

  /** Measures on a fresh database, then drops it so that its upkeep burdens no later run. */
  double onFreshDatabase(ToDoubleFunction<Database> run) {
    Database database = create();
    try {
      return run.applyAsDouble(database);
    } finally {
      drop(database);
    }
  }

  /** Gives PostgreSQL's planner fresh statistics. */
  void analyze(Database database) {
    if (store == Store.POSTGRES) {
      execute(database, "ANALYZE");
    }
  }

  /** The size of a PostgreSQL database with its indexes, or Redis's memory without its buffers. */
  long bytesUsed(Database database) {
    if (store == Store.REDIS) {
      try (Jedis redis = redis()) {
        String info = redis.info("memory");
        return field(info, "used_memory")
            - field(info, "mem_clients_normal")
            - field(info, "mem_aof_buffer");
      }
    }
    try (Connection connection = DriverManager.getConnection(database.jdbcUrl());
        Statement statement = connection.createStatement();
        ResultSet size = statement.executeQuery("SELECT pg_database_size(current_database())")) {
      size.next();
      return size.getLong(1);
    } catch (SQLException e) {
      throw new RunFailure("cannot read the database's size", e);
    }
  }

  @Override
  public void close() {
    server.close();
  }

  private Database create() {
    String url = server.newDatabase();
    return new Database(store, url, store == Store.REDIS ? "" : server.jdbcUrl(url));
  }

  private void drop(Database database) {
    String name = database.url().substring(database.url().lastIndexOf('/') + 1);
    switch (store) {
      case POSTGRES -> execute(spare, "DROP DATABASE " + name + " WITH (FORCE)");
      case MARIADB, MYSQL -> execute(spare, "SET lock_wait_timeout = 60", "DROP DATABASE " + name);
      case SQLITE -> deleteFiles(database.url().substring("sqlite:".length()));
      case REDIS -> {
        try (Jedis redis = redis()) {
          redis.flushAll();
        }
      }
    }
  }

  private Jedis redis() {
    return new Jedis("127.0.0.1", server.port(), (int) Duration.ofMinutes(2).toMillis());
  }

  private static long field(String info, String name) {
    String line =
        info.lines().filter(each -> each.startsWith(name + ":")).findFirst().orElseThrow();
    return Long.parseLong(line.substring(name.length() + 1));
  }

  private static void deleteFiles(String database) {
    try {
      for (String suffix : List.of("", "-wal", "-shm")) {
        Files.deleteIfExists(Path.of(database + suffix));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void execute(Database database, String... statements) {
    try (Connection connection = DriverManager.getConnection(database.jdbcUrl());
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new RunFailure(String.join("; ", statements), e);
    }
  }
}
