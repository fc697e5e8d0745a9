package io.duewheel.store.jdbc;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import javax.net.SocketFactory;

/**
 * Sockets for the connection that listens on PostgreSQL. After a notification, the driver looks for
 * more by a read with a timeout of 1 ms, and so holds every hint back for longer than the rest of a
 * pickup takes. On these sockets that read does not wait. Public only for the driver to construct.
 */
public final class PromptSockets extends SocketFactory {

  @Override
  public Socket createSocket() {
    return new Socket() {
      @Override
      public InputStream getInputStream() throws IOException {
        return new FilterInputStream(super.getInputStream()) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            if (getSoTimeout() == 1 && available() == 0) {
              throw new SocketTimeoutException();
            }
            return super.read(buffer, offset, length);
          }
        };
      }
    };
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw driverConnectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
    throw driverConnectsItself();
  }

  private static UnsupportedOperationException driverConnectsItself() {
    return new UnsupportedOperationException("the driver only asks for unconnected sockets");
  }
}
