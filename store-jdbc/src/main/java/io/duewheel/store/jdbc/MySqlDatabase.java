package io.duewheel.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.util.DriverDataSource;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** Connects to MySQL or MariaDB. A URL goes through MariaDB's driver, which serves both. */
final class MySqlDatabase {
  /** The spellings of MySQL's clients and of libpq, and the driver's word for each. */
  private static final Map<String, String> SSL_MODES =
      Map.of(
          "disabled", "disable",
          "disable", "disable",
          "required", "trust",
          "require", "trust",
          "trust", "trust",
          "verify-ca", "verify-ca",
          "verify-identity", "verify-full",
          "verify-full", "verify-full");

  private MySqlDatabase() {}

  static Database open(StoreUrl url, StoreSettings settings) throws SQLException {
    Properties properties = properties(url);
    String hosts = url.hosts().isEmpty() ? "localhost" : url.hosts();
    String jdbcUrl = "jdbc:mariadb://" + hosts + "/";
    if (!properties.containsKey("sslMode")) {
      properties.setProperty("sslMode", offersTls(jdbcUrl, properties) ? "trust" : "disable");
    }
    DataSource unpooled =
        new DriverDataSource(jdbcUrl, "org.mariadb.jdbc.Driver", properties, null, null);
    Sessions pool = PooledSessions.over(unpooled, settings.prefix());
    return new Database(
        url.toString(),
        new MySqlDialect(true),
        pool,
        pool,
        SingleSession.from(unpooled, settings.prefix()),
        Hints.NONE);
  }

  static Database behind(DataSource source, String address, StoreSettings settings) {
    Sessions pool = PooledSessions.from(source, settings.prefix());
    return new Database(
        address,
        new MySqlDialect(false),
        pool,
        pool,
        SingleSession.from(source, settings.prefix()),
        Hints.NONE);
  }

  static Properties properties(StoreUrl url) {
    Properties properties = new Properties();
    properties.setProperty(
        "connectTimeout", Long.toString(StoreSettings.CONNECT_TIMEOUT.toMillis()));
    properties.setProperty("socketTimeout", Long.toString(StoreSettings.CALL_TIMEOUT.toMillis()));
    properties.setProperty("allowLocalInfile", "false");
    // Without TLS, MySQL 8 asks for its RSA key to be trusted, which is safe only on this machine.
    properties.setProperty(
        "allowPublicKeyRetrieval",
        Boolean.toString(url.hosts().matches("(|localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?")));
    url.parameters().forEach((name, value) -> translate(name, value, properties));
    properties.setProperty("database", url.path());
    properties.setProperty("user", requireNonNullElse(url.user(), System.getProperty("user.name")));
    properties.setProperty("password", requireNonNullElse(url.password(), ""));
    properties.setProperty("transactionIsolation", "READ-COMMITTED");
    // The server drops a frozen client, and with it the locks of a transaction that it left open.
    properties.merge(
        "sessionVariables",
        "innodb_lock_wait_timeout=1,wait_timeout=60",
        (theirs, ours) -> ours + "," + theirs);
    return properties;
  }

  private static void translate(String name, String value, Properties properties) {
    String mode = value.toLowerCase(Locale.ROOT).replace('_', '-');
    switch (name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "")) {
      case "sslmode" -> {
        if (SSL_MODES.containsKey(mode)) {
          properties.setProperty("sslMode", SSL_MODES.get(mode));
        } else if (!mode.equals("preferred") && !mode.equals("prefer")) {
          throw new IllegalArgumentException(
              "sslmode must be disabled, preferred, required, verify_ca or verify_identity");
        }
      }
      case "ssl", "usessl" ->
          properties.putIfAbsent(
              "sslMode", mode.equals("false") || mode.equals("0") ? "disable" : "verify-full");
      case "sslca" -> properties.setProperty("serverSslCert", value);
      case StoreUrl.PREFIX -> {}
      default -> properties.setProperty(name, value);
    }
  }

  /** The clients' default mode, PREFERRED, which this driver lacks. */
  private static boolean offersTls(String jdbcUrl, Properties properties) throws SQLException {
    Properties withTls = new Properties();
    withTls.putAll(properties);
    withTls.setProperty("sslMode", "trust");
    try {
      new org.mariadb.jdbc.Driver().connect(jdbcUrl, withTls).close();
      return true;
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
        return false;
      }
      throw e;
    }
  }
}
