package io.duewheel.store.jdbc;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A pool that tells when it has run dry, which a {@code DataSource} has no way to say. */
final class WatchedPool implements Sessions {
  private static final long LONG_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Sessions pool;
  private final Map<Thread, Long> waitingSince = new ConcurrentHashMap<>();

  WatchedPool(Sessions pool) {
    this.pool = pool;
  }

  boolean isDry() {
    long now = System.nanoTime();
    return waitingSince.values().stream().anyMatch(since -> now - since > LONG_WAIT_NANOS);
  }

  @Override
  public <T> T use(Session.Work<T> work) throws SQLException {
    Thread caller = Thread.currentThread();
    waitingSince.put(caller, System.nanoTime());
    try {
      return pool.use(
          session -> {
            waitingSince.remove(caller);
            return work.run(session);
          });
    } finally {
      waitingSince.remove(caller);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
