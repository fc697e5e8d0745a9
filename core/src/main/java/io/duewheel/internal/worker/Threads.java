package io.duewheel.internal.worker;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** What a worker takes from its JVM unless it is told otherwise. */
final class Threads {
  private Threads() {}

  /** Virtual threads from Java 21 on, reached by reflection since this code runs on 17. */
  static ThreadFactory forHandlers() {
    if (Runtime.version().feature() < 21) {
      return daemons("duewheel-handler-");
    }
    try {
      Class<?> builder = Class.forName("java.lang.Thread$Builder");
      Object virtual = Thread.class.getMethod("ofVirtual").invoke(null);
      builder.getMethod("name", String.class, long.class).invoke(virtual, "duewheel-handler-", 1L);
      return (ThreadFactory) builder.getMethod("factory").invoke(virtual);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Java 21 and later have virtual threads", e);
    }
  }

  static ThreadFactory daemons(String namePrefix) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, namePrefix + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  static boolean isExiting(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit"));
  }

  /** {@code PID@HOST}. */
  static String processName() {
    return ManagementFactory.getRuntimeMXBean().getName();
  }
}
