package io.duewheel.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.opentest4j.TestAbortedException;

/** The stores that a private server can be started for. */
public enum Store {
  SQLITE,
  POSTGRES,
  MARIADB,
  MYSQL,
  REDIS;

  /** Whether this machine has the server's program. */
  public boolean isInstalled() {
    return this == SQLITE || Programs.server(this).isPresent();
  }

  /** Skips the calling test when the server is missing, or fails it under {@code CI=true}. */
  public void assumeInstalled() {
    if (isInstalled()) {
      return;
    }
    if ("true".equals(System.getenv("CI"))) {
      throw new AssertionError(notInstalled());
    }
    throw new TestAbortedException(notInstalled());
  }

  /**
   * Starts a server with its stock settings and waits until it takes connections.
   *
   * @param extraOptions further arguments for the server's own command line
   */
  public Server start(String... extraOptions) {
    try {
      return switch (this) {
        case SQLITE -> new SqliteFiles();
        case POSTGRES -> ServerProcess.start(new Postgres(program()), List.of(extraOptions));
        case MARIADB, MYSQL ->
            ServerProcess.start(new MySqlFamily(this, program()), List.of(extraOptions));
        case REDIS -> ServerProcess.start(new Redis(program()), List.of(extraOptions));
      };
    } catch (IOException e) {
      throw new UncheckedIOException("cannot start " + id(), e);
    }
  }

  /** The lower-case name, which is also the scheme of the store's URLs. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  private Path program() {
    return Programs.server(this).orElseThrow(() -> new IllegalStateException(notInstalled()));
  }

  private String notInstalled() {
    return id() + " is not installed; ./test installs it where it can";
  }
}
