package io.duewheel.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.store.LaneIds;
import io.duewheel.store.ReconnectingWatch;
import io.duewheel.store.Watch;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hints by LISTEN and NOTIFY. A NOTIFY holds a server-wide lock through its commit, so hints are
 * sent after the jobs' commit, from a thread of their own, and merged when they come fast.
 */
final class PostgresHints implements Hints {
  private static final Logger log = LoggerFactory.getLogger(PostgresHints.class);
  private static final long GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  private static final int WAIT_MILLIS = 250;
  private static final int WAITS_PER_CHECK = 120;
  private static final long GIVE_WAY_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final WatchedPool pool;
  private final DataSource dedicated;
  private final String prefix;
  private final Set<Long> unsent = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean sending = new AtomicBoolean();
  private final ExecutorService sender = Executors.newSingleThreadExecutor(PostgresHints::daemon);

  PostgresHints(WatchedPool pool, DataSource dedicated, String prefix) {
    this.pool = pool;
    this.dedicated = dedicated;
    this.prefix = prefix;
  }

  @Override
  public void announce(Supplier<List<Long>> lanes) {
    if (unsent.addAll(lanes.get()) && sending.compareAndSet(false, true)) {
      try {
        sender.execute(this::sendAll);
      } catch (RejectedExecutionException closed) {
        log.debug("The store is closing; workers will find the jobs by polling", closed);
      }
    }
  }

  @Override
  public Watch watch(LaneIds lanes, Watch.Listener listener) {
    return new Listening(lanes, listener).start();
  }

  /** Waits a moment for the last hints, which matter most to a command that enqueues and exits. */
  @Override
  public void close() {
    sender.shutdown();
    try {
      if (!sender.awaitTermination(1, TimeUnit.SECONDS)) {
        sender.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void sendAll() {
    do {
      List<Long> lanes = List.copyOf(unsent);
      lanes.forEach(unsent::remove);
      Sql notify =
          Sql.of(
              "SELECT pg_notify('duewheel_jobs', unnest(?::bigint[])::text)",
              (Object) PostgresArrays.numbers(lanes, id -> id));
      try {
        pool.use(session -> session.run(notify, row -> {}));
      } catch (SQLException e) {
        log.debug("Cannot send a hint; workers will find the jobs by polling", e);
      }
      LockSupport.parkNanos(GAP_NANOS);
      sending.set(false);
    } while (!unsent.isEmpty() && sending.compareAndSet(false, true));
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "duewheel-notify");
    thread.setDaemon(true);
    return thread;
  }

  private final class Listening extends ReconnectingWatch {
    private final LaneIds lanes;
    private long resumeAt = System.nanoTime();

    Listening(LaneIds lanes, Watch.Listener listener) {
      super(listener);
      this.lanes = lanes;
    }

    @Override
    protected void listen() throws SQLException {
      if (System.nanoTime() - resumeAt < 0) {
        return;
      }
      try (BorrowedConnection borrowed = BorrowedConnection.from(dedicated)) {
        Session session = new Session(borrowed.connection, prefix);
        PGConnection connection = borrowed.connection.unwrap(PGConnection.class);
        for (int waits = 0; !isClosed(); waits++) {
          // This may be the last connection of the application's pool. Work needs it more.
          if (pool.isDry()) {
            resumeAt = System.nanoTime() + GIVE_WAY_NANOS;
            break;
          }
          // Saying it again shows a connection that has died without a word.
          if (waits % WAITS_PER_CHECK == 0) {
            session.execute("LISTEN duewheel_jobs");
            connected();
          }
          for (PGNotification hint :
              requireNonNullElse(connection.getNotifications(WAIT_MILLIS), new PGNotification[0])) {
            lanes.deliver(hint.getParameter(), listener);
          }
        }
        session.execute("UNLISTEN duewheel_jobs");
      }
    }
  }
}
