package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.HandlerProvider;
import io.duewheel.WorkerBuilder;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeSet;

/** The Java handlers on a user's class path. */
record HandlerJars(List<HandlerProvider> providers) {
  /** Also makes that class path this thread's context, which the worker's threads inherit. */
  static HandlerJars load(String classpath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : classpath.split(File.pathSeparator, -1)) {
      for (Path path : expand(entry)) {
        urls.add(path.toUri().toURL());
      }
    }
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), HandlerJars.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    List<HandlerProvider> providers = new ArrayList<>();
    try {
      ServiceLoader.load(HandlerProvider.class, loader).forEach(providers::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new CommandFailure(
          "cannot load the handlers: " + e + (e.getCause() == null ? "" : ": " + e.getCause()));
    }
    Subcommand.refuseIf(
        providers.isEmpty(),
        "--classpath has no handlers; name their class in META-INF/services/"
            + HandlerProvider.class.getName());
    return new HandlerJars(providers);
  }

  private static Iterable<Path> expand(String entry) throws IOException {
    boolean everyJar = entry.endsWith("*");
    Path path = Path.of(everyJar ? entry.substring(0, entry.length() - 1) : entry);
    Subcommand.refuseIf(
        !Files.exists(path), "--classpath names " + path + ", which does not exist");
    if (!everyJar) {
      return List.of(path);
    }
    TreeSet<Path> jars = new TreeSet<>();
    try (DirectoryStream<Path> found = Files.newDirectoryStream(path, "*.jar")) {
      found.forEach(jars::add);
    }
    return jars;
  }

  void register(Duewheel jobs, WorkerBuilder worker) {
    for (HandlerProvider provider : providers) {
      try {
        provider.register(jobs, worker);
      } catch (RuntimeException | LinkageError e) {
        throw new CommandFailure(
            provider.getClass().getName() + " could not register its handlers: " + e);
      }
    }
  }
}
