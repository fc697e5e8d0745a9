package io.duewheel.examples.shop;

import io.duewheel.Duewheel;
import io.duewheel.HandlerProvider;
import io.duewheel.WorkerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** Offers the shop in the folder {@code SHOP_DIR} to {@code duewheel work --classpath}. */
public final class ShopHandlers implements HandlerProvider {
  @Override
  public void register(Duewheel jobs, WorkerBuilder worker) {
    Map<String, String> settings = System.getenv();
    Path folder = Path.of(settings.getOrDefault("SHOP_DIR", "shop"));
    try {
      new Shop(jobs, folder, settings).addHandlersTo(worker);
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("cannot open the shop in " + folder + ": " + e, e);
    }
  }
}
