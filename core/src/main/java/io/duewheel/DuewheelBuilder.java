package io.duewheel;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.internal.Engine;
import io.duewheel.internal.StoreProviders;
import io.duewheel.internal.codec.Payloads;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import java.time.Clock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Settings for opening a store. */
public final class DuewheelBuilder {
  private @Nullable String prefix;
  private @Nullable PayloadCodec codec;
  private boolean createIfMissing = true;
  private Clock sqliteClock = Clock.systemUTC();

  DuewheelBuilder() {}

  /**
   * Names the store within its database: tables are {@code PREFIX_jobs} and so on, Redis keys start
   * with <code>{PREFIX}:</code>. The default is the URL's {@code prefix}, or else {@code duewheel}.
   */
  public DuewheelBuilder prefix(String prefix) {
    this.prefix = prefix;
    return this;
  }

  /** Replaces the built-in Jackson mapping of payloads and results. */
  public DuewheelBuilder codec(PayloadCodec codec) {
    this.codec = codec;
    return this;
  }

  /** With {@code false}, opening fails if there is no store yet, and creates nothing. */
  public DuewheelBuilder createIfMissing(boolean createIfMissing) {
    this.createIfMissing = createIfMissing;
    return this;
  }

  /** Sets the clock of an SQLite store. Every other store goes by its server's clock. */
  public DuewheelBuilder sqliteClock(Clock clock) {
    this.sqliteClock = clock;
    return this;
  }

  /** Opens the store at this URL. */
  public Duewheel open(String url) {
    StoreUrl parsed = StoreUrl.parse(url);
    StoreSettings settings = settings(parsed.parameters().get(StoreUrl.PREFIX));
    return new Engine(StoreProviders.open(parsed, settings), new Payloads(codec));
  }

  /** Opens the store in the database behind this data source. */
  public Duewheel open(DataSource dataSource) {
    return new Engine(StoreProviders.open(dataSource, settings(null)), new Payloads(codec));
  }

  private StoreSettings settings(@Nullable String urlPrefix) {
    String name = prefix != null ? prefix : requireNonNullElse(urlPrefix, "duewheel");
    return new StoreSettings(name, createIfMissing, sqliteClock);
  }
}
