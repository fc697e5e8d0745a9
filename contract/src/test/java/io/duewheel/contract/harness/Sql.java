package io.duewheel.contract.harness;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A plain connection to a sandbox's database, for what the product does not offer. */
public record Sql(Connection connection) implements AutoCloseable {
  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The last column of a query, added up over its rows. */
  public long sum(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      long sum = 0;
      while (rows.next()) {
        sum += rows.getLong(rows.getMetaData().getColumnCount());
      }
      return sum;
    }
  }

  public List<String> tables() throws SQLException {
    try (ResultSet rows =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
      List<String> names = new ArrayList<>();
      while (rows.next()) {
        names.add(rows.getString("TABLE_NAME"));
      }
      return names;
    }
  }

  /** Has the query planner take note of the tables as they are now. */
  public void analyze() throws SQLException {
    boolean mysqlFamily = connection.getMetaData().getURL().startsWith("jdbc:mariadb");
    execute(mysqlFamily ? "ANALYZE TABLE " + String.join(", ", tables()) : "ANALYZE");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
