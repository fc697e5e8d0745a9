package io.duewheel.store.jdbc;

import io.duewheel.store.IdBytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/**
 * Turns lists into the array parameters that let one prepared statement take any number of rows.
 */
final class PostgresArrays {
  private PostgresArrays() {}

  static <T> long[] numbers(Collection<T> rows, ToLongFunction<T> column) {
    return rows.stream().mapToLong(column).toArray();
  }

  static <T> byte[][] bytes(Collection<T> rows, Function<T, byte[]> column) {
    return rows.stream().map(column).toArray(byte[][]::new);
  }

  /** A column of a SELECT list. In a batch most are one value, which need not be an array. */
  static Sql column(long[] values) {
    return Arrays.stream(values).allMatch(value -> value == values[0])
        ? Sql.of("?::bigint", values[0])
        : Sql.of("unnest(?::bigint[])", (Object) values);
  }

  static Sql column(byte[][] values) {
    return Arrays.stream(values).allMatch(value -> Arrays.equals(value, values[0]))
        ? Sql.of("?::bytea", (Object) values[0])
        : Sql.of("unnest(?::bytea[])", (Object) values);
  }

  /** The driver would send UUIDs as text, which costs more than the rest of a row. */
  static <T> Session.Parameter ids(Collection<T> rows, Function<T, UUID> column) {
    ByteBuffer array =
        ByteBuffer.allocate(5 * Integer.BYTES + rows.size() * (Integer.BYTES + IdBytes.LENGTH));
    // The wire format of an array: dimensions, whether it has nulls, element type, length, lower
    // bound.
    array.putInt(1).putInt(0).putInt(Oid.UUID).putInt(rows.size()).putInt(1);
    rows.forEach(row -> IdBytes.put(array.putInt(IdBytes.LENGTH), column.apply(row)));
    return (statement, index) -> {
      BaseConnection connection = statement.getConnection().unwrap(BaseConnection.class);
      statement.setArray(index, new PgArray(connection, Oid.UUID_ARRAY, array.array()));
    };
  }
}
