package io.duewheel.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.StoreException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Set;
import java.util.regex.Pattern;

/** Sorts the drivers' errors into conflicts, outages, bad values and refusals. */
final class SqlErrors {
  /** Serialization failure, deadlock, lock not available, unique violation. */
  private static final Set<String> CONFLICT_STATES = Set.of("40001", "40P01", "55P03", "23505");

  /** Row changed, duplicate key, lock wait, deadlock, and the guard in {@link MySqlDialect}. */
  private static final Set<Integer> MYSQL_CONFLICTS = Set.of(1020, 1062, 1205, 1213, 1242);

  /** Connection, resources, shutdown or cancel, read-only, and idle in a transaction. */
  private static final Pattern OUTAGE_STATES =
      Pattern.compile("08...|53[23]00|57...|25006|25P03|70100");

  /** Too many connections, shutdown, three kinds of read-only, and two of connection killed. */
  private static final Set<Integer> MYSQL_OUTAGES =
      Set.of(1040, 1053, 1290, 1792, 1836, 1927, 4031);

  private static final int MYSQL_PACKET_TOO_LARGE = 1153;
  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_CONSTRAINT = 19;

  private SqlErrors() {}

  /** Whether another transaction got in the way, and ours changed nothing. */
  static boolean isConflict(SQLException e) {
    return CONFLICT_STATES.contains(state(e))
        || MYSQL_CONFLICTS.contains(e.getErrorCode())
        || isSqlite(e, SQLITE_CONSTRAINT);
  }

  /** Whether another connection holds SQLite's lock. */
  static boolean isBusy(SQLException e) {
    return isSqlite(e, SQLITE_BUSY);
  }

  static StoreException translate(String address, SQLException e) {
    // A pool's timeout says less than the failure behind it.
    SQLException cause =
        e instanceof SQLTransientException && e.getCause() instanceof SQLException behind
            ? behind
            : e;
    return new StoreException(reason(e), "cannot use " + address + ": " + cause.getMessage(), e);
  }

  private static StoreException.Reason reason(SQLException e) {
    if (state(e).startsWith("22")
        || state(e).startsWith("54")
        || e.getErrorCode() == MYSQL_PACKET_TOO_LARGE) {
      return StoreException.Reason.BAD_VALUE;
    }
    boolean temporary =
        isConflict(e)
            || e instanceof SQLTransientException
            || e instanceof SQLRecoverableException
            || OUTAGE_STATES.matcher(state(e)).matches()
            || MYSQL_OUTAGES.contains(e.getErrorCode())
            || isBusy(e);
    return temporary ? StoreException.Reason.UNAVAILABLE : StoreException.Reason.REFUSED;
  }

  private static boolean isSqlite(SQLException e, int code) {
    return e.getSQLState() == null && e.getErrorCode() == code;
  }

  private static String state(SQLException e) {
    return requireNonNullElse(e.getSQLState(), "");
  }
}
