package io.duewheel.servers;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** SQLite's stand-in for a server: a directory of database files. */
final class SqliteFiles implements Server {
  private final Scratch scratch;
  private final AtomicInteger databases = new AtomicInteger();

  SqliteFiles() throws IOException {
    scratch = new Scratch("KILL");
  }

  @Override
  public String newDatabase(String createOptions) {
    if (!createOptions.isEmpty()) {
      throw new IllegalArgumentException("SQLite takes no database options: " + createOptions);
    }
    return "sqlite:" + scratch.directory().resolve("jobs" + databases.incrementAndGet() + ".db");
  }

  @Override
  public String jdbcUrl(String storeUrl) {
    return "jdbc:" + storeUrl;
  }

  @Override
  public int port() {
    throw noProcess();
  }

  @Override
  public long pid() {
    throw noProcess();
  }

  @Override
  public void kill() {
    throw noProcess();
  }

  @Override
  public void stop() {
    throw noProcess();
  }

  @Override
  public void restart() {
    throw noProcess();
  }

  @Override
  public void close() {
    scratch.close();
  }

  private static UnsupportedOperationException noProcess() {
    return new UnsupportedOperationException("SQLite has no server process");
  }
}
