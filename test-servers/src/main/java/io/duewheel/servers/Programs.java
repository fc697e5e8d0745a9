package io.duewheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs the servers' programs. scripts/provide.sh looks in the same places. */
final class Programs {
  private Programs() {}

  static Optional<Path> server(Store store) {
    return switch (store) {
      case SQLITE -> Optional.empty();
      case POSTGRES ->
          Stream.concat(debianPostgres(), candidates(store, "postgres"))
              .filter(program -> Files.isExecutable(program.resolveSibling("initdb")))
              .findFirst();
      case MARIADB -> candidates(store, "mariadbd").findFirst();
      // MariaDB installs itself as mysqld too.
      case MYSQL -> candidates(store, "mysqld").filter(program -> !isMariadb(program)).findFirst();
      case REDIS -> candidates(store, "redis-server").findFirst();
    };
  }

  static Path mariadbInstaller(Path server) {
    return Stream.of("../bin", "../scripts")
        .map(directory -> server.resolveSibling(directory + "/mariadb-install-db").normalize())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("no mariadb-install-db near " + server));
  }

  static boolean runningAsRoot() {
    return new UnixSystem().getUid() == 0;
  }

  /** Runs a command to its end and returns its output, which a failure also carries. */
  static String run(Path directory, List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isMariadb(Path program) {
    return run(program.getRoot(), List.of(program.toString(), "--version")).contains("MariaDB");
  }

  private static Stream<Path> candidates(Store store, String name) {
    List<String> directories = new ArrayList<>();
    directories.add(cache().resolve(store.id()).resolve("bin").toString());
    directories.add("/usr/sbin");
    directories.addAll(
        Arrays.asList(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)));
    return directories.stream()
        .map(directory -> Path.of(directory, name).toAbsolutePath())
        .filter(Files::isExecutable);
  }

  /** Debian keeps each major version in a directory of its own. The newest comes first. */
  private static Stream<Path> debianPostgres() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.ofNullable(versions)
        .flatMap(Arrays::stream)
        .filter(version -> version.getName().matches("\\d+"))
        .sorted(Comparator.comparingInt(version -> -Integer.parseInt(version.getName())))
        .map(version -> version.toPath().resolve("bin/postgres"));
  }

  private static Path cache() {
    String configured = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(configured.isEmpty() ? home + "/.cache" : configured, "duewheel");
  }
}
