package io.duewheel.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
  @Test
  void aTinyDrainOnSqliteGivesAFigureAndAChart(@TempDir Path directory) throws IOException {
    Path out = directory.resolve("results.json");
    Path chart = directory.resolve("drain.svg");

    int status =
        Bench.run(
            "--smoke",
            "--store=sqlite",
            "--system=duewheel",
            "--workload=drain",
            "--out=" + out,
            "--chart=" + chart);

    assertThat(status).isZero();
    JsonNode rows = new ObjectMapper().readTree(out.toFile());
    assertThat(rows).hasSize(1);
    assertThat(rows.get(0).get("system").asText()).isEqualTo("duewheel");
    assertThat(rows.get(0).get("value").asDouble()).isPositive();
    assertThat(chart).content().contains(">duewheel</text>");
  }

  @Test
  void aReportTakesEachRowFromTheLastFileThatHasIt(@TempDir Path directory) throws IOException {
    String row =
        """
        {"store": "redis", "workload": "%s", "system": "duewheel", "unit": "jobs/s", "runs": 1,
         "value": %s, "ratioTo": "bullmq", "ratioToValue": 10, "bound": 5, "boundOnRatio": true}
        """;
    Path first = directory.resolve("first.json");
    Path second = directory.resolve("second.json");
    Path out = directory.resolve("merged.json");
    Files.writeString(
        first, "[" + row.formatted("drain", 40) + "," + row.formatted("bulk", 30) + "]");
    Files.writeString(second, "[" + row.formatted("drain", 60) + "]");

    assertThat(Bench.run("--out=" + out, "--report", first.toString(), second.toString())).isZero();

    JsonNode rows = new ObjectMapper().readTree(out.toFile());
    assertThat(rows.findValuesAsText("ratio")).containsExactly("6.0", "3.0");
    assertThat(rows.findValuesAsText("met")).containsExactly("true", "false");
  }
}
