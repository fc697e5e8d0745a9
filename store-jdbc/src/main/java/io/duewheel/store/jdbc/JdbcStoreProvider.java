package io.duewheel.store.jdbc;

import io.duewheel.StoreException;
import io.duewheel.store.Store;
import io.duewheel.store.StoreProvider;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens SQL stores. Each database's classes load only when it is used, as drivers are optional. */
public final class JdbcStoreProvider implements StoreProvider {

  @Override
  public @Nullable Store open(StoreUrl url, StoreSettings settings) {
    try {
      return switch (url.scheme()) {
        case "sqlite" -> {
          Drivers.require("org.sqlite.JDBC", "org.xerial:sqlite-jdbc");
          yield new JdbcStore(SqliteDatabase.open(url, settings), settings);
        }
        case "postgres", "postgresql" -> {
          Drivers.require("org.postgresql.Driver", "org.postgresql:postgresql");
          yield new JdbcStore(PostgresDatabase.open(url, settings), settings);
        }
        case "mysql", "mariadb" -> {
          Drivers.require("org.mariadb.jdbc.Driver", "org.mariadb.jdbc:mariadb-java-client");
          yield new JdbcStore(MySqlDatabase.open(url, settings), settings);
        }
        default -> null;
      };
    } catch (SQLException e) {
      throw SqlErrors.translate(url.toString(), e);
    }
  }

  @Override
  public Store open(DataSource dataSource, StoreSettings settings) {
    try {
      String product;
      String url;
      try (Connection connection = dataSource.getConnection()) {
        product = connection.getMetaData().getDatabaseProductName();
        url = connection.getMetaData().getURL();
      }
      // Its query string, its user part and a list of host properties may hold a password.
      String address =
          url.replaceFirst("[?;].*", "")
              .replaceFirst("//.*@", "//")
              .replaceFirst("(?i)password.*", "…");
      Database database =
          switch (product) {
            case "SQLite" -> SqliteDatabase.behind(dataSource, settings);
            case "PostgreSQL" -> PostgresDatabase.behind(dataSource, address, settings);
            case "MySQL", "MariaDB" -> MySqlDatabase.behind(dataSource, address, settings);
            default ->
                throw StoreException.refused(
                    "Duewheel runs on SQLite, PostgreSQL, MySQL and MariaDB, not on " + product,
                    null);
          };
      return new JdbcStore(database, settings);
    } catch (SQLException e) {
      throw SqlErrors.translate("the data source", e);
    }
  }
}
