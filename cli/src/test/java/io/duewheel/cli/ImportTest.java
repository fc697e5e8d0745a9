package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final String JOB = "{\"type\":\"t\"}\n";

  @TempDir Path folder;
  private InProcess cli;

  @BeforeEach
  void pickAStore() {
    cli = new InProcess("sqlite:" + folder.resolve("jobs.db"));
  }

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
    cli.run("migrate").ok();
    execute(
        """
        CREATE TRIGGER refuse BEFORE INSERT ON duewheel_jobs
        WHEN CAST(NEW.payload AS TEXT) = '"last"' BEGIN SELECT RAISE(ABORT, 'no room'); END
        """);
    Result failed = cli.withInput(file, "enqueue", "--file", "-");
    failed.failedInOneLine(1, "at least 5,000 of 7,001 jobs are stored");
    String token = failed.err().strip().replaceFirst(".*--resume ", "");
    execute("DROP TRIGGER refuse");

    cli.withInput(JOB + file, "enqueue", "--file", "-", "--resume", token)
        .failedInOneLine(2, "the same file");
    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();
    cli.withInput(file, "enqueue", "--file", "-", "--resume", token).ok();

    assertThat(cli.count("ready")).isEqualTo(7001);
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + cli.store());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
