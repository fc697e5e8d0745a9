package io.duewheel.store.redis;

import io.duewheel.StoreException;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.util.function.Function;
import java.util.regex.Pattern;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** The connections to one Redis server, and the meaning of its errors. */
final class RedisServer implements AutoCloseable {
  private static final int DEFAULT_PORT = 6379;
  private static final int POOL_SIZE = 8;
  private static final Pattern TEMPORARY =
      Pattern.compile(
          "^(LOADING|BUSY|READONLY|MASTERDOWN|TRYAGAIN|NOREPLICAS|UNBLOCKED)\\b|readonly replica");

  private final String address;
  private final HostAndPort host;
  private final JedisClientConfig config;
  private final ConnectionPool pool;
  private final ConnectionPool renewals;

  RedisServer(StoreUrl url) {
    address = url.toString();
    host = host(url.hosts());
    config = config(url);
    pool = pool(POOL_SIZE);
    renewals = pool(1);
  }

  <T> T use(Function<Connection, T> work) {
    return use(pool, work);
  }

  <T> T useForRenewal(Function<Connection, T> work) {
    return use(renewals, work);
  }

  /** A connection outside the pools, for the caller to close. */
  Connection connect() {
    return new Connection(host, config);
  }

  @Override
  public void close() {
    pool.close();
    renewals.close();
  }

  private <T> T use(ConnectionPool from, Function<Connection, T> work) {
    if (from.isClosed()) {
      throw StoreSettings.closed(address);
    }
    try (Connection connection = from.getResource()) {
      return work.apply(connection);
    } catch (JedisException e) {
      StoreException failure = translate(e);
      if (failure.isTemporary()) {
        // The idle connections lead to the same server, which has restarted or been demoted.
        pool.clear();
        renewals.clear();
      }
      throw failure;
    }
  }

  private StoreException translate(JedisException e) {
    String message = String.valueOf(e.getMessage());
    if (message.startsWith("OOM")) {
      return StoreException.refused(
          address + " is out of memory; let its workers drain it, or raise maxmemory", e);
    }
    boolean temporary = !(e instanceof JedisDataException) || TEMPORARY.matcher(message).find();
    return new StoreException(
        temporary ? StoreException.Reason.UNAVAILABLE : StoreException.Reason.REFUSED,
        "cannot use " + address + ": " + message,
        e);
  }

  private ConnectionPool pool(int size) {
    ConnectionPoolConfig limits = new ConnectionPoolConfig();
    limits.setMaxTotal(size);
    limits.setMaxWait(StoreSettings.CALL_TIMEOUT);
    limits.setJmxEnabled(false);
    return new ConnectionPool(host, config, limits);
  }

  private static HostAndPort host(String hosts) {
    if (hosts.contains(",")) {
      throw new IllegalArgumentException("a redis:// URL names one host");
    }
    int colon = hosts.lastIndexOf(':');
    boolean hasPort = colon > hosts.lastIndexOf(']');
    String name = hasPort ? hosts.substring(0, colon) : hosts;
    return new HostAndPort(
        name.isEmpty() ? "localhost" : name,
        hasPort ? Integer.parseInt(hosts.substring(colon + 1)) : DEFAULT_PORT);
  }

  private static JedisClientConfig config(StoreUrl url) {
    String database = url.path().isEmpty() ? url.parameters().getOrDefault("db", "0") : url.path();
    if (!database.matches("\\d{1,5}")) {
      throw new IllegalArgumentException("a Redis database is a number, as in redis://HOST/0");
    }
    boolean hasUser = url.password() != null && url.user() != null && !url.user().isEmpty();
    return DefaultJedisClientConfig.builder()
        .resp2()
        .user(hasUser ? url.user() : null)
        .password(url.password() != null ? url.password() : url.user())
        .database(Integer.parseInt(database))
        .sslOptions(usesTls(url) ? SslOptions.defaults() : null)
        .connectionTimeoutMillis((int) StoreSettings.CONNECT_TIMEOUT.toMillis())
        .socketTimeoutMillis((int) StoreSettings.CALL_TIMEOUT.toMillis())
        .build();
  }

  private static boolean usesTls(StoreUrl url) {
    return url.scheme().equals("rediss")
        || url.parameters().getOrDefault("ssl", "").equalsIgnoreCase("true")
        || url.parameters().getOrDefault("sslmode", "").matches("(?i)require.*|verify.*");
  }
}
