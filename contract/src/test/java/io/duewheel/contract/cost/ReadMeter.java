package io.duewheel.contract.cost;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.servers.Store.SQLITE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.duewheel.Duewheel;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Measures a piece of work by the store's own counters, in rows read or a like unit. */
final class ReadMeter {
  /** No job, id or position takes fewer bytes in a Redis reply or on an SQLite page. */
  private static final int BYTES_PER_ROW = 16;

  private final Sandbox sandbox;

  ReadMeter(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Runs the work on an instance of its own. No other may be open. */
  long measure(Consumer<Duewheel> work) throws IOException, SQLException {
    long before = counter();
    try (Duewheel jobs = sandbox.open()) {
      work.accept(jobs);
    }
    return counter() - before;
  }

  private long counter() throws IOException, SQLException {
    return switch (sandbox.kind()) {
      case SQLITE -> bytesReadByThisProcess() / BYTES_PER_ROW;
      case POSTGRES -> postgresRows();
      case MARIADB, MYSQL -> sandbox.sql().sum("SHOW GLOBAL STATUS LIKE 'Handler_read%'");
      case REDIS ->
          redisStat("total_commands_processed")
              + redisStat("total_net_output_bytes") / BYTES_PER_ROW;
    };
  }

  private long postgresRows() throws SQLException {
    try (Sql sql = sandbox.sql()) {
      // A backend hands in its counts when it ends.
      await()
          .until(
              () ->
                  sql.sum(
                          "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'")
                      == 1);
      return sql.sum("SELECT seq_tup_read FROM pg_stat_user_tables")
          + sql.sum("SELECT idx_tup_read FROM pg_stat_user_indexes");
    }
  }

  private long redisStat(String name) {
    return field(sandbox.redis().info("stats"), name);
  }

  /**
   * SQLite has no server, but a new connection has to read from the file each page that it uses.
   */
  private static long bytesReadByThisProcess() throws IOException {
    Path counters = Path.of("/proc/self/io");
    assumeTrue(Files.exists(counters), "measuring SQLite's reads needs Linux's " + counters);
    return field(Files.readString(counters), "rchar");
  }

  private static long field(String lines, String name) {
    return lines
        .lines()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.substring(name.length() + 1).strip()))
        .findFirst()
        .orElseThrow();
  }
}
