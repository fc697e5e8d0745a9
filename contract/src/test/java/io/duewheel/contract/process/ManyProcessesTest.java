package io.duewheel.contract.process;

import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static io.duewheel.servers.Store.REDIS;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.contract.harness.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

class ManyProcessesTest extends SandboxTest {
  @OnEveryStore(except = {SQLITE, REDIS})
  void tenNodesStartOnAnEmptyDatabaseThoughOneIsKilledWhileItMigrates() throws Exception {
    Node victim = Node.start(sandbox).tell("open-and-stall", sandbox.jdbcUrl());
    victim.awaitEvents("stalled", 1);
    List<Node> others = startNodes(9);
    others.forEach(node -> node.tell("open", sandbox.url()).tell("enqueue", HOUR));
    holdsFor(
        Duration.ofSeconds(3),
        () -> assertThat(others).allMatch(node -> node.events("enqueued").isEmpty()));

    victim.kill();

    assertMigratedOnceAndEachEnqueued(others);
  }

  @OnEveryStore(only = SQLITE)
  void tenNodesStartOnAFileWhoseMigrationWasKilled() throws Exception {
    // The store opens its own connections to SQLite, so a trigger has to stall the last step.
    Sql sql = sandbox.sql();
    sql.execute("PRAGMA journal_mode = WAL");
    sql.execute("CREATE TABLE duewheel_schema (version INTEGER PRIMARY KEY)");
    sql.execute(
        """
        CREATE TRIGGER stall AFTER INSERT ON duewheel_schema BEGIN
          SELECT count(*) FROM (WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r);
        END
        """);
    Node victim = Node.start(sandbox).tell("open", sandbox.url());
    eventually(
        () ->
            assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> sql.execute("DELETE FROM duewheel_schema"))
                .withMessageContaining("SQLITE_BUSY"));
    victim.kill();
    sql.execute("DROP TRIGGER stall");

    List<Node> others = startNodes(10);
    others.forEach(node -> node.tell("open", sandbox.url()).tell("enqueue", HOUR));

    assertMigratedOnceAndEachEnqueued(others);
  }

  @OnEveryStore(only = SQLITE)
  void everyCallSucceedsThoughOneOfFourProcessesHoldsTheWriteLockForThreeSeconds()
      throws Exception {
    List<Node> nodes = startNodes(3);
    nodes.forEach(node -> node.tell("open", sandbox.url()).tell("work", Duration.ofSeconds(30)));
    nodes.forEach(node -> node.awaitEvents("working", 1));

    try (Sql writer = sandbox.sql()) {
      writer.execute("BEGIN IMMEDIATE");
      for (int i = 0; i < 50; i++) {
        nodes.forEach(node -> node.tell("enqueue", Duration.ZERO));
      }
      holdsFor(
          Duration.ofSeconds(3),
          () -> assertThat(nodes).allMatch(node -> node.events("enqueued").isEmpty()));
    }

    List<String> enqueued =
        nodes.stream().flatMap(node -> node.awaitEvents("enqueued", 50).stream()).toList();
    eventually(
        () ->
            assertThat(nodes.stream().flatMap(node -> node.events("started").stream()))
                .containsExactlyInAnyOrderElementsOf(enqueued));
  }

  private void assertMigratedOnceAndEachEnqueued(List<Node> nodes) throws SQLException {
    nodes.forEach(node -> node.awaitEvents("enqueued", 1));
    Duewheel jobs = sandbox.open();
    assertThat(jobs.stream(JobQuery.all())).hasSameSizeAs(nodes);
    assertThat(sandbox.sql().sum("SELECT count(*) FROM duewheel_schema"))
        .isEqualTo(jobs.info().format());
  }

  private List<Node> startNodes(int count) throws Exception {
    return together(
        count,
        index -> {
          Node node = Node.start(sandbox);
          node.awaitEvents("clock", 1);
          return node;
        });
  }
}
