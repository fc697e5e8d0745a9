package io.duewheel.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Catches SIGTERM and Ctrl-C. A shutdown hook could stop the worker too, but the JVM would then
 * exit with 143 or 130, which service managers count as a failure.
 */
final class StopSignals {
  /** Wrappers such as {@code timeout} pass one signal on twice. */
  private static final long ECHO_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final CompletableFuture<Long> firstAt = new CompletableFuture<>();
  private final Runnable onSecondCtrlC;

  StopSignals(Runnable onSecondCtrlC) throws ReflectiveOperationException {
    this.onSecondCtrlC = onSecondCtrlC;
    for (String name : List.of("TERM", "INT")) {
      handle(name, () -> received(name));
    }
  }

  /** Runs at the first signal, or now if that has come. */
  void onFirst(Runnable stop) {
    var unused = firstAt.thenRun(stop);
  }

  private void received(String name) {
    long now = System.nanoTime();
    if (!firstAt.complete(now) && name.equals("INT") && now - firstAt.join() > ECHO_NANOS) {
      onSecondCtrlC.run();
    }
  }

  /** The JDK supports sun.misc.Signal, but javac warns of any direct use, past all suppressing. */
  private static void handle(String name, Runnable action) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    MethodHandle run =
        MethodHandles.publicLookup()
            .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
    Object proxy =
        MethodHandleProxies.asInterfaceInstance(
            handler, MethodHandles.dropArguments(run.bindTo(action), 0, signal));
    signal
        .getMethod("handle", signal, handler)
        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
  }
}
