package io.duewheel.contract.harness;

import static io.duewheel.contract.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Action;
import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.servers.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import redis.clients.jedis.Jedis;

/** Finds records that outlive their jobs, by reading the store's own table or keys. */
public final class Leaks {
  /** Settings, and what there is one of for each limit or worker, however many jobs have run. */
  private static final List<String> STANDING =
      List.of("rules", "revision", "retention", "writable", "usage ", "+worker ");

  private Leaks() {}

  /** Deletes every job, and waits until no record about a job, a key or a group is left. */
  public static void assertNone(Sandbox sandbox, Duewheel jobs) {
    jobs.actOnAll(JobQuery.all(), Action.delete(), Double.POSITIVE_INFINITY, progress -> {});
    eventually(
        () ->
            assertThat(recordNames(sandbox))
                .filteredOn(name -> STANDING.stream().noneMatch(name::startsWith))
                .as("leaked records")
                .isEmpty());
  }

  /** The name of every record, with spaces between its parts. */
  public static List<String> recordNames(Sandbox sandbox) throws SQLException {
    Collection<String> names = sandbox.kind() == Store.REDIS ? inRedis(sandbox) : inSql(sandbox);
    return names.stream().map(name -> name.replace('\0', ' ')).toList();
  }

  private static Set<String> inRedis(Sandbox sandbox) {
    String tag = "{" + sandbox.prefix() + "}:";
    try (Jedis redis = sandbox.redis()) {
      Set<String> names = new TreeSet<>(redis.hkeys(tag + "records"));
      names.addAll(redis.zrange(tag + "due", 0, -1));
      names.addAll(redis.zrange(tag + "listed", 0, -1));
      return names;
    }
  }

  private static List<String> inSql(Sandbox sandbox) throws SQLException {
    try (Sql sql = sandbox.sql();
        Statement statement = sql.connection().createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT name FROM " + sandbox.prefix() + "_records")) {
      List<String> names = new ArrayList<>();
      while (rows.next()) {
        names.add(new String(rows.getBytes(1), UTF_8));
      }
      return names;
    }
  }
}
