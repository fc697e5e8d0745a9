package io.duewheel.contract.fault;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * A loopback TCP proxy that loses one reply. It knows no protocol: before it passes on anything
 * from the server, it asks whether the write has landed, which it must have before its answer.
 */
final class CuttingProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final int serverPort;
  private Cut armed;

  private record Cut(BooleanSupplier landed, Runnable meanwhile, CompletableFuture<Void> done) {}

  CuttingProxy(int serverPort) throws IOException {
    this.serverPort = serverPort;
    inBackground(this::accept);
  }

  String route(String url) {
    return url.replace(":" + serverPort, ":" + listener.getLocalPort());
  }

  /**
   * Once {@code landed} holds, withholds all replies while {@code meanwhile} runs, and then cuts
   * every connection.
   */
  synchronized CompletableFuture<Void> cutWhen(BooleanSupplier landed, Runnable meanwhile) {
    armed = new Cut(landed, meanwhile, new CompletableFuture<>());
    return armed.done();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cutAll();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = track(listener.accept());
      Socket server = track(new Socket(InetAddress.getLoopbackAddress(), serverPort));
      inBackground(() -> copy(client, server, false));
      inBackground(() -> copy(server, client, true));
    }
  }

  private Socket track(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    sockets.add(socket);
    return socket;
  }

  private void copy(Socket from, Socket to, boolean replies) throws IOException {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 16];
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        if (replies) {
          cutIfLanded();
        }
        to.getOutputStream().write(buffer, 0, length);
      }
    }
  }

  private synchronized void cutIfLanded() throws IOException {
    Cut cut = armed;
    if (cut == null || !cut.landed().getAsBoolean()) {
      return;
    }
    armed = null;
    try {
      cut.meanwhile().run();
      cutAll();
      cut.done().complete(null);
    } catch (RuntimeException | AssertionError e) {
      cut.done().completeExceptionally(e);
    }
  }

  private void cutAll() throws IOException {
    for (Socket socket : List.copyOf(sockets)) {
      sockets.remove(socket);
      socket.close();
    }
  }

  private interface SocketLoop {
    void run() throws IOException;
  }

  private static void inBackground(SocketLoop loop) {
    Thread thread =
        new Thread(
            () -> {
              try {
                loop.run();
              } catch (IOException closed) {
                // A closed socket is how each loop ends.
              }
            },
            "cutting-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
