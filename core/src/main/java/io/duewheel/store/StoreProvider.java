package io.duewheel.store;

import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens one family of stores. Each store module offers one through {@link ServiceLoader}. */
public interface StoreProvider {

  /** Opens the store, or returns null if the URL's scheme is not this provider's. */
  @Nullable Store open(StoreUrl url, StoreSettings settings);

  /** Opens the store, or returns null if this provider does not use JDBC. */
  default @Nullable Store open(DataSource dataSource, StoreSettings settings) {
    return null;
  }
}
