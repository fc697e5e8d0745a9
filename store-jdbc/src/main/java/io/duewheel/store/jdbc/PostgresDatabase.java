package io.duewheel.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.util.DriverDataSource;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Connects to PostgreSQL. A URL may have libpq's parameters or the JDBC driver's. */
final class PostgresDatabase {
  private static final Map<String, String> DRIVER_NAMES =
      Map.of(
          "application_name", "ApplicationName",
          "connect_timeout", "connectTimeout",
          "channel_binding", "channelBinding",
          "gssencmode", "gssEncMode",
          "schema", "currentSchema");

  private PostgresDatabase() {}

  static Database open(StoreUrl url, StoreSettings settings) throws SQLException {
    DataSource unpooled = unpooled(url, properties(url));
    Properties listening = properties(url);
    // The driver finds the class by name, through its own loader.
    if (Objects.equals(PromptSockets.class.getClassLoader(), Driver.class.getClassLoader())) {
      listening.putIfAbsent("socketFactory", PromptSockets.class.getName());
    }
    Sessions pool = PooledSessions.over(unpooled, settings.prefix());
    return database(url.toString(), pool, unpooled, unpooled(url, listening), settings);
  }

  static Database behind(DataSource source, String address, StoreSettings settings) {
    return database(
        address, PooledSessions.from(source, settings.prefix()), source, source, settings);
  }

  private static DataSource unpooled(StoreUrl url, Properties properties) {
    return new DriverDataSource(jdbcUrl(url), Driver.class.getName(), properties, null, null);
  }

  private static Database database(
      String address,
      Sessions sessions,
      DataSource renewing,
      DataSource listening,
      StoreSettings settings) {
    String prefix = settings.prefix();
    WatchedPool pool = new WatchedPool(sessions);
    return new Database(
        address,
        new PostgresDialect(),
        pool,
        pool,
        SingleSession.from(renewing, prefix),
        new PostgresHints(pool, listening, prefix));
  }

  static String jdbcUrl(StoreUrl url) {
    String hosts =
        url.hosts().isEmpty() ? url.parameters().getOrDefault("host", "localhost") : url.hosts();
    if (hosts.startsWith("/")) {
      throw new IllegalArgumentException(
          "the JDBC driver cannot use a Unix socket; name a host, as in postgres://localhost/DATABASE");
    }
    String port = url.parameters().containsKey("port") ? ":" + url.parameters().get("port") : "";
    String database = url.parameters().getOrDefault("dbname", url.path());
    return "jdbc:postgresql://" + hosts + port + "/" + URLEncoder.encode(database, UTF_8);
  }

  static Properties properties(StoreUrl url) {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "duewheel");
    properties.setProperty(
        "connectTimeout", Long.toString(StoreSettings.CONNECT_TIMEOUT.toSeconds()));
    properties.setProperty("socketTimeout", Long.toString(StoreSettings.CALL_TIMEOUT.toSeconds()));
    properties.setProperty("tcpKeepAlive", "true");
    // Our few statements are all reused, and planning one takes longer than running it.
    properties.setProperty("prepareThreshold", "1");
    // A server's error details can quote a row, and so a payload.
    properties.setProperty("logServerErrorDetail", "false");
    if (url.hosts().contains(",")) {
      properties.setProperty("targetServerType", "primary");
    }
    url.parameters()
        .forEach(
            (name, value) -> properties.setProperty(DRIVER_NAMES.getOrDefault(name, name), value));
    List.of("host", "port", "dbname").forEach(properties::remove);
    properties.setProperty(
        "user", orEnvironment(url.user(), "PGUSER").orElse(System.getProperty("user.name")));
    orEnvironment(url.password(), "PGPASSWORD")
        .ifPresent(password -> properties.setProperty("password", password));
    return properties;
  }

  private static Optional<String> orEnvironment(@Nullable String value, String variable) {
    return Optional.ofNullable(value != null && !value.isEmpty() ? value : System.getenv(variable));
  }
}
