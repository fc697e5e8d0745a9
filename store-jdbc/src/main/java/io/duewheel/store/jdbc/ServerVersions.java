package io.duewheel.store.jdbc;

import io.duewheel.StoreException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a server that lacks something our SQL needs. */
final class ServerVersions {
  private record Minimum(String product, int major, int minor, String needed) {}

  /**
   * MariaDB comes first, since MySQL's driver reports it as a MySQL whose version names MariaDB.
   */
  private static final List<Minimum> MINIMUMS =
      List.of(
          new Minimum("MariaDB", 10, 6, "SKIP LOCKED"),
          new Minimum("MySQL", 8, 0, "SKIP LOCKED"),
          new Minimum("PostgreSQL", 12, 0, "materialized CTEs"),
          new Minimum("SQLite", 3, 39, "lists of row values"));

  private static final Pattern VERSION =
      Pattern.compile(" (?:5\\.5\\.5-)?(\\d{1,4})\\.?(\\d{0,4})");

  private ServerVersions() {}

  /** Checks a description such as {@code MariaDB 10.11.6}. */
  static void check(String address, String server) {
    Matcher version = VERSION.matcher(server);
    Optional<Minimum> known =
        MINIMUMS.stream().filter(minimum -> server.contains(minimum.product())).findFirst();
    if (known.isPresent() && version.find()) {
      Minimum least = known.get();
      int[] found = {Integer.parseInt(version.group(1)), Integer.parseInt("0" + version.group(2))};
      if (Arrays.compare(found, new int[] {least.major(), least.minor()}) < 0) {
        throw StoreException.refused(
            "%s runs %s, which lacks %s; upgrade it to %s.%s or later"
                .formatted(address, server, least.needed(), least.major(), least.minor()),
            null);
      }
    }
  }
}
