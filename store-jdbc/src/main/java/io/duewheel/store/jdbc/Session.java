package io.duewheel.store.jdbc;

import io.duewheel.store.IdBytes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Runs statements on a connection in autocommit mode, under the store's table prefix. */
class Session {
  /** Takes one row of a result. */
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  /** A value that needs more than a setter to be bound. */
  interface Parameter {
    void bind(PreparedStatement statement, int index) throws SQLException;
  }

  /** Work that may fail as JDBC does. */
  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  final Connection connection;
  private final String prefix;

  Session(Connection connection, String prefix) {
    this.connection = connection;
    this.prefix = prefix + "_";
  }

  /** Runs one or more statements, reads all their rows, and returns each update's count. */
  List<Integer> run(Sql sql, RowReader reader) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(prefixed(sql.text()))) {
      bind(statement, sql.parameters());
      List<Integer> counts = new ArrayList<>();
      for (boolean rows = statement.execute();
          rows || statement.getUpdateCount() >= 0;
          rows = statement.getMoreResults()) {
        if (rows) {
          readAll(statement.getResultSet(), reader);
        } else {
          counts.add(statement.getUpdateCount());
        }
      }
      return counts;
    }
  }

  final int update(Sql sql) throws SQLException {
    return run(sql, row -> {}).get(0);
  }

  /** Runs one statement for each list of parameters. */
  final void batch(String sql, List<? extends List<?>> rows) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(prefixed(sql))) {
      for (List<?> row : rows) {
        bind(statement, row);
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  final void execute(String sql) throws SQLException {
    run(Sql.of(sql), row -> {});
  }

  /** The first column of the first row, or 0. */
  final long number(Sql sql) throws SQLException {
    List<Long> numbers = new ArrayList<>();
    run(sql, row -> numbers.add(row.getLong(1)));
    return numbers.isEmpty() ? 0 : numbers.get(0);
  }

  /** Runs work that begins a transaction, and rolls that back if the work throws. */
  final <T> T orRollBack(Work<T> work) throws SQLException {
    try {
      return work.run(this);
    } catch (SQLException | RuntimeException | Error e) {
      try {
        execute("ROLLBACK");
      } catch (SQLException alreadyEnded) {
        e.addSuppressed(alreadyEnded);
      }
      throw e;
    }
  }

  final String prefixed(String sql) {
    return sql.replace("duewheel_", prefix);
  }

  static void readAll(ResultSet result, RowReader reader) throws SQLException {
    try (result) {
      while (result.next()) {
        reader.read(result);
      }
    }
  }

  static void bind(PreparedStatement statement, List<?> parameters) throws SQLException {
    int index = 0;
    for (Object value : parameters) {
      index++;
      if (value instanceof Long number) {
        statement.setLong(index, number);
      } else if (value instanceof byte[] bytes) {
        statement.setBytes(index, bytes);
      } else if (value instanceof UUID id) {
        statement.setBytes(index, IdBytes.of(id));
      } else if (value instanceof Parameter special) {
        special.bind(statement, index);
      } else if (value == null) {
        statement.setNull(index, Types.BIGINT);
      } else {
        statement.setObject(index, value);
      }
    }
  }
}
