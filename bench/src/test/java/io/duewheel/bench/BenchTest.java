package io.duewheel.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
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
}
