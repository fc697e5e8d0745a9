package io.duewheel.contract.harness;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.duewheel.Duewheel;
import io.duewheel.DuewheelBuilder;
import io.duewheel.internal.StoreProviders;
import io.duewheel.servers.Server;
import io.duewheel.servers.Store;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import redis.clients.jedis.Jedis;

/** One test's own database, and everything that the test opens on it. */
public final class Sandbox implements AutoCloseable {
  private static final Map<Store, CompletableFuture<Server>> SHARED_SERVERS =
      new ConcurrentHashMap<>();

  private final Store kind;
  private final Server server;
  private final String url;
  private final List<HeldJobs> held = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();

  private Sandbox(Store kind, Server server, String createOptions) {
    this.kind = kind;
    this.server = server;
    this.url = server.newDatabase(createOptions);
  }

  public static Sandbox onSharedServer(Store kind) {
    return onSharedServer(kind, "");
  }

  /** A database made with these options, on a server that ends with this JVM. */
  public static Sandbox onSharedServer(Store kind, String createOptions) {
    kind.assumeInstalled();
    Server server =
        SHARED_SERVERS
            .computeIfAbsent(
                kind, missing -> CompletableFuture.supplyAsync(() -> startShared(kind)))
            .join();
    return new Sandbox(kind, server, createOptions);
  }

  /** A database on a server that the test may stop or set up badly. */
  public static Sandbox onOwnServer(Store kind, String... serverOptions) {
    kind.assumeInstalled();
    Server server = kind.start(serverOptions);
    Sandbox sandbox = new Sandbox(kind, server, "");
    sandbox.closeLater(server);
    return sandbox;
  }

  /** Tests run side by side, and some open a dozen pools each. */
  private static Server startShared(Store kind) {
    return switch (kind) {
      case SQLITE, REDIS -> kind.start();
      case POSTGRES, MARIADB, MYSQL -> kind.start("--max_connections=500");
    };
  }

  public Store kind() {
    return kind;
  }

  public Server server() {
    return server;
  }

  public String url() {
    return url;
  }

  public String jdbcUrl() {
    return server.jdbcUrl(url);
  }

  /** The prefix of the store's tables or keys. */
  public String prefix() {
    return StoreUrl.parse(url).parameters().getOrDefault(StoreUrl.PREFIX, "duewheel");
  }

  /** Opens one more instance, which shares nothing with the others but the store. */
  public Duewheel open() {
    return open(Duewheel.builder());
  }

  public Duewheel open(DuewheelBuilder builder) {
    return closeLater(builder.open(url));
  }

  /** Opens the store with no engine above it. */
  public io.duewheel.store.Store openStore() {
    return closeLater(
        StoreProviders.open(
            StoreUrl.parse(url), new StoreSettings(prefix(), true, Clock.systemUTC())));
  }

  /** A pool such as an application would bring. */
  public HikariDataSource pool(Consumer<HikariConfig> settings) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(jdbcUrl());
    settings.accept(config);
    return closeLater(new HikariDataSource(config));
  }

  public Sql sql() throws SQLException {
    return closeLater(new Sql(DriverManager.getConnection(jdbcUrl())));
  }

  public Jedis redis() {
    return closeLater(new Jedis("127.0.0.1", server.port()));
  }

  /** A handler that is released before any worker is closed, since closing waits for it. */
  public HeldJobs heldJobs() {
    HeldJobs jobs = new HeldJobs();
    held.add(jobs);
    return jobs;
  }

  public <T extends AutoCloseable> T closeLater(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    held.forEach(HeldJobs::releaseAll);
    closeResources();
  }

  private void closeResources() throws Exception {
    try (AutoCloseable oldest = resources.pollLast()) {
      if (oldest != null) {
        closeResources();
      }
    }
  }
}
