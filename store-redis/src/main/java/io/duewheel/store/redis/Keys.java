package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.store.LaneIds;
import io.duewheel.store.Shelf;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The names of one store's keys: six fixed ones, and a sorted set for each shelf. */
final class Keys {
  static final int JOBS = 1;
  static final int LEASES = 2;
  static final int RECORDS = 3;
  static final int DUE = 4;
  static final int LANES = 5;
  static final int LISTED = 6;

  final LaneIds lanes = new LaneIds();
  private final String tag;
  private final List<byte[]> fixed;
  private final Map<Shelf, byte[]> shelves = new ConcurrentHashMap<>();

  Keys(String prefix) {
    tag = "{" + prefix + "}:";
    fixed =
        Stream.of("jobs", "leases", "records", "due", "lanes", "listed").map(this::named).toList();
  }

  ScriptCall newCall() {
    return new ScriptCall(fixed);
  }

  byte[] named(String name) {
    return (tag + name).getBytes(UTF_8);
  }

  byte[] shelf(Shelf shelf) {
    return shelves.computeIfAbsent(
        shelf,
        unused ->
            named(
                shelf.stage().name().toLowerCase(Locale.ROOT)
                    + ":"
                    + HexFormat.of().toHexDigits(lanes.idOf(shelf.lane()))));
  }

  /** The pub/sub channel of hints. */
  String channel() {
    return tag + "hints";
  }
}
