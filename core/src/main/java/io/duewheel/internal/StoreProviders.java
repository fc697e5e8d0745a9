package io.duewheel.internal;

import io.duewheel.store.Store;
import io.duewheel.store.StoreProvider;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Finds the store module for a URL or a data source. */
public final class StoreProviders {
  private StoreProviders() {}

  public static Store open(StoreUrl url, StoreSettings settings) {
    return first(provider -> provider.open(url, settings))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no store handles "
                        + url.scheme()
                        + ": URLs; duewheel-store-jdbc has sqlite:, postgres://, mysql:// and"
                        + " mariadb://, and duewheel-store-redis has redis:// and rediss://"));
  }

  public static Store open(DataSource dataSource, StoreSettings settings) {
    return first(provider -> provider.open(dataSource, settings))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a DataSource needs duewheel-store-jdbc on the class path"));
  }

  private static Optional<Store> first(Function<StoreProvider, @Nullable Store> opener) {
    for (StoreProvider provider :
        ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader())) {
      Store store = opener.apply(provider);
      if (store != null) {
        return Optional.of(store);
      }
    }
    return Optional.empty();
  }
}
