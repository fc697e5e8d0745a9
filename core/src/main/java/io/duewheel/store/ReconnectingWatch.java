package io.duewheel.store;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread behind a {@link Watch}: it listens, and starts again whenever listening fails. */
public abstract class ReconnectingWatch implements Watch {
  private static final Logger log = LoggerFactory.getLogger(ReconnectingWatch.class);
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

  protected final Watch.Listener listener;
  private volatile boolean connected;
  private volatile boolean closed;

  protected ReconnectingWatch(Watch.Listener listener) {
    this.listener = listener;
  }

  /** Connects, calls {@link #connected()}, and delivers hints until closed or cut off. */
  protected abstract void listen() throws Exception;

  public final Watch start() {
    Thread thread = new Thread(this::run, "duewheel-watch");
    thread.setDaemon(true);
    thread.start();
    return this;
  }

  protected final void connected() {
    setConnected(true);
  }

  protected final boolean isClosed() {
    return closed;
  }

  @Override
  public final boolean isConnected() {
    return connected;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void run() {
    while (!closed) {
      try {
        listen();
      } catch (Exception e) {
        log.debug("Not receiving hints from the store; polling meanwhile", e);
      }
      setConnected(false);
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }

  private void setConnected(boolean now) {
    if (connected != now) {
      connected = now;
      // Whatever was announced around the change may have been missed.
      listener.jobWaiting(null);
    }
  }
}
