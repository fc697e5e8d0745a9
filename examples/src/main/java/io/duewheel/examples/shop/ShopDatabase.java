package io.duewheel.examples.shop;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The shop's own tables, in an SQLite file. */
final class ShopDatabase {
  private final String url;

  ShopDatabase(Path file) throws SQLException {
    url = "jdbc:sqlite:" + file.toUri() + "?busy_timeout=10000";
    update(
        """
        CREATE TABLE IF NOT EXISTS orders (
          id INTEGER PRIMARY KEY, email TEXT NOT NULL, item TEXT NOT NULL,
          cents INTEGER NOT NULL, status TEXT NOT NULL)
        """);
    update("CREATE TABLE IF NOT EXISTS carts (item TEXT NOT NULL, touched_at INTEGER NOT NULL)");
  }

  void add(Order order) throws SQLException {
    update(
        "INSERT INTO orders VALUES (?, ?, ?, ?, ?)",
        order.id(),
        order.email(),
        order.item(),
        order.cents(),
        order.status());
  }

  /** One conditional write decides between a payment and a cancellation that race. */
  boolean closeIfUnpaid(long id, String status) throws SQLException {
    return update("UPDATE orders SET status = ? WHERE id = ? AND status = 'unpaid'", status, id)
        > 0;
  }

  Optional<Order> order(long id) throws SQLException {
    return orders("SELECT * FROM orders WHERE id = ?", id).stream().findFirst();
  }

  List<Order> allOrders() throws SQLException {
    return orders("SELECT * FROM orders ORDER BY id");
  }

  void addCart(String item, Instant touchedAt) throws SQLException {
    update("INSERT INTO carts VALUES (?, ?)", item, touchedAt.getEpochSecond());
  }

  int deleteCartsUntouchedSince(Instant time) throws SQLException {
    return update("DELETE FROM carts WHERE touched_at < ?", time.getEpochSecond());
  }

  private int update(String sql, Object... values) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      return bind(statement, values).executeUpdate();
    }
  }

  private List<Order> orders(String sql, Object... values) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = bind(statement, values).executeQuery()) {
      List<Order> orders = new ArrayList<>();
      while (rows.next()) {
        orders.add(
            new Order(
                rows.getLong("id"),
                rows.getString("email"),
                rows.getString("item"),
                rows.getLong("cents"),
                rows.getString("status")));
      }
      return orders;
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }
}
