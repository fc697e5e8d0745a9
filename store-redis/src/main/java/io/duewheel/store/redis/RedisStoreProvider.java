package io.duewheel.store.redis;

import io.duewheel.store.Store;
import io.duewheel.store.StoreProvider;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import org.jspecify.annotations.Nullable;

/** Opens {@code redis://} and {@code rediss://} URLs. */
public final class RedisStoreProvider implements StoreProvider {

  @Override
  public @Nullable Store open(StoreUrl url, StoreSettings settings) {
    if (!url.scheme().equals("redis") && !url.scheme().equals("rediss")) {
      return null;
    }
    RedisServer server = new RedisServer(url);
    try {
      return new RedisStore(server, url, settings);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }
}
