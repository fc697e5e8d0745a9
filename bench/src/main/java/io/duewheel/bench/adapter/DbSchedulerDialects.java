package io.duewheel.bench.adapter;

import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.MariaDBJdbcCustomization;
import io.duewheel.servers.Store;

/** What db-scheduler leaves to its user: the table, and the SQL that it does not ship. */
final class DbSchedulerDialects {
  private DbSchedulerDialects() {}

  static String[] schema(Store store) {
    String bytes = store == Store.POSTGRES ? "BYTEA" : "BLOB";
    String time = store == Store.POSTGRES ? "TIMESTAMPTZ" : "DATETIME(6)";
    return new String[] {
      """
      CREATE TABLE IF NOT EXISTS scheduled_tasks (
        task_name VARCHAR(100) NOT NULL, task_instance VARCHAR(100) NOT NULL, task_data %1$s,
        execution_time %2$s NOT NULL, picked BOOLEAN NOT NULL, picked_by VARCHAR(100),
        last_success %2$s, last_failure %2$s, consecutive_failures INT, last_heartbeat %2$s,
        version BIGINT NOT NULL, priority SMALLINT,
        PRIMARY KEY (task_name, task_instance))
      """
          .formatted(bytes, time),
      "CREATE INDEX by_execution_time ON scheduled_tasks (execution_time)",
      "CREATE INDEX by_last_heartbeat ON scheduled_tasks (last_heartbeat)"
    };
  }

  static final class Sqlite extends DefaultJdbcCustomization {
    Sqlite() {
      super(true);
    }

    @Override
    public boolean supportsExplicitQueryLimitPart() {
      return true;
    }

    @Override
    public String getQueryLimitPart(int limit) {
      return " LIMIT " + limit;
    }
  }

  static final class SkipLocked extends MariaDBJdbcCustomization {
    SkipLocked() {
      super(true);
    }

    @Override
    public boolean supportsGenericLockAndFetch() {
      return true;
    }

    @Override
    public String createGenericSelectForUpdateQuery(
        String table, int limit, String andCondition, boolean byPriority) {
      return createSelectDueQuery(table, limit, andCondition, byPriority)
          + " FOR UPDATE SKIP LOCKED";
    }
  }
}
