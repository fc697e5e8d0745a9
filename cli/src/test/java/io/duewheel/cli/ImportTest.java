package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class ImportTest extends ScratchStoreTest {
  private static final String JOB = "{\"type\":\"t\"}\n";

  @Test
  void aBadLastLineStoresNothing() {
    cli.withInput(JOB.repeat(6000) + "{\"type\":\"t\",\"dealy\":5}", "enqueue", "--file", "-")
        .failedInOneLine(2, "stdin, line 6001, field 'dealy'");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void saysHowManyKeysWereTaken() {
    assertThat(cli.withInput("{\"type\":\"t\",\"key\":\"k\"}".repeat(3), "enqueue", "-f", "-").ok())
        .isEqualTo("Enqueued 1 job; 2 already existed.");
  }

  @Test
  void resumingAfterAFailureStoresEachJobOnce() throws SQLException {
    String file = JOB.repeat(7000) + "{\"type\":\"t\",\"payload\":\"last\"}";
    String token = failAtTheLastJob(file, "at least 5,000 of 7,001 jobs are stored");

    cli.withInput(JOB + file, "enqueue", "--file", "-", "--resume", token)
        .failedInOneLine(2, "the same file");
    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();
    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();

    assertThat(cli.count("ready")).isEqualTo(7001);
  }

  @Test
  void aFilesJobsWaitForEachOtherAndForStoredJobs() {
    String stored = cli.line("enqueue t").ok();
    String file =
        """
        {"type": "pack", "key": "k", "group": "g", "after": ["fetch", 2, "%s"]}
        {"type": "fetch", "name": "fetch"}
        {"type": "sign"}
        """
            .formatted(stored);

    assertThat(cli.withInput(file, "enqueue", "-f", "-").ok()).isEqualTo("Enqueued 3 jobs.");

    JsonNode pack = cli.line("show --type pack --key k --json").json();
    assertThat(pack.get("state").asText()).isEqualTo("blocked");
    assertThat(pack.get("group").asText()).isEqualTo("g");
    assertThat(pack.get("after"))
        .map(id -> cli.field(id.asText(), "/type"))
        .containsExactly("fetch", "sign", "t");
  }

  @Test
  void aBadPrerequisiteIsNamedByLineAndStoresNothing() {
    String last = JOB.repeat(6000) + "{\"type\":\"t\",\"after\":[%s]}";

    cli.withInput(last.formatted(6000), "enqueue", "-f", "-")
        .failedInOneLine(2, "line 6001, field 'after': the job would wait for itself");
    assertThat(folder).isEmptyDirectory();
    cli.withInput(last.formatted("\"01800000-0000-7000-8000-000000000000\""), "enqueue", "-f", "-")
        .failedInOneLine(2, "line 6001, field 'after': 01800000");
    assertThat(cli.count("ready")).isZero();
  }

  @Test
  void aGraphGoesInWholeAndResumesWithNothingStoredTwice() throws SQLException {
    String file = JOB.repeat(7000) + "{\"type\":\"t\",\"payload\":\"last\",\"after\":[0]}";
    String token = failAtTheLastJob(file, "at least 0 of 7,001 jobs are stored");
    assertThat(cli.count("ready")).isZero();

    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();
    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();

    assertThat(cli.count("ready")).isEqualTo(7000);
    assertThat(cli.count("blocked")).isEqualTo(1);
  }

  /** Returns the token to resume with. */
  private String failAtTheLastJob(String file, String message) throws SQLException {
    cli.run("migrate").ok();
    execute(
        """
        CREATE TRIGGER refuse BEFORE INSERT ON duewheel_jobs
        WHEN CAST(NEW.payload AS TEXT) = '"last"' BEGIN SELECT RAISE(ABORT, 'no room'); END
        """);
    Result failed = cli.withInput(file, "enqueue", "--file", "-");
    failed.failedInOneLine(1, message);
    execute("DROP TRIGGER refuse");
    return failed.err().strip().replaceFirst(".*--resume ", "");
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + cli.store());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
