package io.duewheel.store.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns in which all of some rows have one value. In a batch of jobs, most columns do. */
final class SharedColumns {
  private final List<?> first;
  private final boolean[] shared;

  SharedColumns(List<? extends List<?>> rows) {
    first = rows.get(0);
    shared = new boolean[first.size()];
    for (int column = 0; column < shared.length; column++) {
      int index = column;
      shared[column] =
          rows.stream().allMatch(row -> Objects.equals(row.get(index), first.get(index)));
    }
  }

  int count() {
    return shared.length;
  }

  boolean isShared(int column) {
    return shared[column];
  }

  List<@Nullable Object> sharedValues() {
    List<@Nullable Object> values = new ArrayList<>();
    IntStream.range(0, count())
        .filter(this::isShared)
        .forEach(column -> values.add(first.get(column)));
    return values;
  }

  void addOwnValues(List<?> row, List<@Nullable Object> values) {
    for (int column = 0; column < shared.length; column++) {
      if (!shared[column]) {
        values.add(row.get(column));
      }
    }
  }
}
