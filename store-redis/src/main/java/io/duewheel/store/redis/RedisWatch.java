package io.duewheel.store.redis;

import io.duewheel.store.ReconnectingWatch;
import io.duewheel.store.Watch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Connection;
import redis.clients.jedis.JedisPubSub;

/** Receives the hints that commits publish. */
final class RedisWatch extends ReconnectingWatch {
  private static final Logger log = LoggerFactory.getLogger(RedisWatch.class);

  private final RedisServer server;
  private final Keys keys;
  private volatile @Nullable Connection open;

  RedisWatch(RedisServer server, Keys keys, Watch.Listener listener) {
    super(listener);
    this.server = server;
    this.keys = keys;
  }

  @Override
  protected void listen() {
    try (Connection connection = server.connect()) {
      open = connection;
      new JedisPubSub() {
        @Override
        public void onSubscribe(String channel, int subscriptions) {
          if (isClosed()) {
            unsubscribe();
          } else {
            connected();
          }
        }

        @Override
        public void onMessage(String channel, String hint) {
          keys.lanes.deliver(hint, listener);
        }
      }.proceed(connection, keys.channel());
    }
  }

  @Override
  public void close() {
    super.close();
    Connection connection = open;
    try {
      if (connection != null) {
        connection.forceDisconnect();
      }
    } catch (IOException e) {
      log.debug("The subscription did not close cleanly", e);
    }
  }
}
