package io.duewheel.store.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement under construction, with its parameters. */
final class Sql {
  private final StringBuilder text = new StringBuilder();
  private final List<@Nullable Object> parameters = new ArrayList<>();

  static Sql of(String text, @Nullable Object... parameters) {
    return new Sql().add(text, parameters);
  }

  Sql add(String more, @Nullable Object... values) {
    text.append(more);
    Collections.addAll(parameters, values);
    return this;
  }

  Sql add(Sql more) {
    text.append(more.text);
    parameters.addAll(more.parameters);
    return this;
  }

  /** Adds {@code (?, ?, ...)}. */
  Sql addList(List<?> values) {
    text.append("(?").append(",?".repeat(values.size() - 1)).append(')');
    parameters.addAll(values);
    return this;
  }

  /** Adds {@code (?, ?), (?, ?), ...}. */
  Sql addRows(List<? extends List<?>> rows) {
    for (int i = 0; i < rows.size(); i++) {
      text.append(i == 0 ? "" : ",");
      addList(rows.get(i));
    }
    return this;
  }

  String text() {
    return text.toString();
  }

  List<@Nullable Object> parameters() {
    return parameters;
  }
}
