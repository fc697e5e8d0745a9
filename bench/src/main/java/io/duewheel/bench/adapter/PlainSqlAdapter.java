package io.duewheel.bench.adapter;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** The queue that anyone would write first: lock one due row, handle it, delete it, commit. */
final class PlainSqlAdapter implements Adapter {
  private static final String CLAIM =
      "SELECT run_at, id, payload FROM plain_jobs WHERE run_at <= ? ORDER BY run_at, id LIMIT 1 FOR UPDATE SKIP LOCKED";

  private final ObjectMapper json = new ObjectMapper();
  private final PollingLoops loops = new PollingLoops(16);
  private final HikariDataSource pool;

  PlainSqlAdapter(Database database) {
    HikariConfig config = Pools.configure(database);
    config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    pool = new HikariDataSource(config);
    Pools.execute(
        pool,
        "CREATE TABLE IF NOT EXISTS plain_jobs (run_at BIGINT, id INT, payload TEXT, PRIMARY KEY (run_at, id))");
  }

  @Override
  public void enqueueAll(List<Draft> jobs) {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO plain_jobs VALUES (?, ?, ?)")) {
      for (Draft job : jobs) {
        insert.setLong(1, job.runAtOrNow().toEpochMilli());
        insert.setInt(2, job.payload().n());
        insert.setString(3, json.writeValueAsString(job.payload()));
        insert.addBatch();
      }
      insert.executeBatch();
    } catch (SQLException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    loops.start(() -> runOne(handler));
  }

  @Override
  public long unfinished() {
    return Pools.countRows(pool, "plain_jobs");
  }

  @Override
  public void close() {
    loops.close();
    pool.close();
  }

  private boolean runOne(Consumer<Payload> handler) throws SQLException, IOException {
    try (Connection connection = pool.getConnection();
        PreparedStatement claim = connection.prepareStatement(CLAIM);
        PreparedStatement delete =
            connection.prepareStatement("DELETE FROM plain_jobs WHERE run_at = ? AND id = ?")) {
      connection.setAutoCommit(false);
      claim.setLong(1, System.currentTimeMillis());
      try (ResultSet row = claim.executeQuery()) {
        boolean found = row.next();
        if (found) {
          handler.accept(json.readValue(row.getString("payload"), Payload.class));
          delete.setLong(1, row.getLong("run_at"));
          delete.setInt(2, row.getInt("id"));
          delete.executeUpdate();
        }
        connection.commit();
        return found;
      }
    }
  }
}
