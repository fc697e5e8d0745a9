package io.duewheel.store.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A session that keeps its statements prepared, which SQLite's driver does not do by itself. */
final class SqliteSession extends Session {
  private static final int MOST_KEPT = 128;

  private final Map<String, PreparedStatement> leastRecentFirst =
      new LinkedHashMap<>(MOST_KEPT, 1, true);

  SqliteSession(Connection connection, String prefix) {
    super(connection, prefix);
  }

  @Override
  List<Integer> run(Sql sql, RowReader reader) throws SQLException {
    String text = sql.text();
    PreparedStatement statement = prepared(text);
    try {
      bind(statement, sql.parameters());
      if (!statement.execute()) {
        return List.of(statement.getUpdateCount());
      }
      readAll(statement.getResultSet(), reader);
      return List.of();
    } catch (SQLException e) {
      // The driver finalizes a statement that fails.
      leastRecentFirst.remove(text);
      statement.close();
      throw e;
    } finally {
      if (leastRecentFirst.containsKey(text)) {
        statement.clearParameters();
      }
    }
  }

  private PreparedStatement prepared(String text) throws SQLException {
    PreparedStatement statement = leastRecentFirst.get(text);
    if (statement == null) {
      if (leastRecentFirst.size() == MOST_KEPT) {
        Iterator<PreparedStatement> oldest = leastRecentFirst.values().iterator();
        oldest.next().close();
        oldest.remove();
      }
      statement = connection.prepareStatement(prefixed(text));
      leastRecentFirst.put(text, statement);
    }
    return statement;
  }
}
