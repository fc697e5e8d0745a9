package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.agent.WallClock;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback TCP proxy that adds to each round trip's time, and counts the round trips. */
final class DelayProxy implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicLong requests = new AtomicLong();
  private final ServerSocket listener;
  private final int serverPort;
  private final long oneWayMicros;

  DelayProxy(int serverPort, Duration roundTrip) {
    this.serverPort = serverPort;
    this.oneWayMicros = roundTrip.toNanos() / 2000;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  /** The same database, reached through this proxy. */
  Database reroute(Database database) {
    String direct = "127.0.0.1:" + serverPort;
    String proxied = "127.0.0.1:" + listener.getLocalPort();
    return new Database(
        database.store(),
        database.url().replace(direct, proxied),
        database.jdbcUrl().replace(direct, proxied));
  }

  /** How many times a client has sent something. A small request arrives in one piece. */
  long requests() {
    return requests.get();
  }

  @Override
  public void close() {
    closeQuietly(listener);
    sockets.forEach(DelayProxy::closeQuietly);
    threads.shutdown();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        for (Socket socket : List.of(client, server)) {
          socket.setTcpNoDelay(true);
          sockets.add(socket);
        }
        threads.execute(() -> forward(client, server, requests::incrementAndGet));
        threads.execute(() -> forward(server, client, () -> {}));
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Reads on while earlier bytes wait, so that the delay does not limit the bandwidth. */
  private void forward(Socket from, Socket to, Runnable onRead) {
    ExecutorService writer = Executors.newSingleThreadExecutor();
    byte[] buffer = new byte[256 * 1024];
    try {
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        onRead.run();
        byte[] bytes = Arrays.copyOf(buffer, length);
        long arrival = WallClock.micros() + oneWayMicros;
        writer.execute(() -> deliver(bytes, arrival, to));
      }
    } catch (IOException reset) {
      // Passed on below, like an orderly end.
    } finally {
      writer.execute(() -> closeQuietly(to));
      writer.shutdown();
    }
  }

  private static void deliver(byte[] bytes, long arrival, Socket to) {
    WallClock.sleepUntil(arrival);
    try {
      to.getOutputStream().write(bytes);
    } catch (IOException gone) {
      closeQuietly(to);
    }
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more can be done with it.
    }
  }
}
