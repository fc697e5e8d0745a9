package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.duewheel.cli.Processes.Running;
import io.duewheel.servers.Server;
import io.duewheel.servers.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EveryStoreIT {
  @ParameterizedTest
  @EnumSource(Store.class)
  void aDelayedJobRunsInAnotherProcessNeverEarlyAndSurvivesKill9(Store store, @TempDir Path folder)
      throws Exception {
    store.assumeInstalled();
    try (Server server = store.start()) {
      String url = server.newDatabase();
      try (Processes processes = new Processes(folder, url)) {
        // The first attempt lasts as long as its worker: echo fails once the pipe has no reader.
        String hang = "echo >> started; while echo; do sleep 0.1; done";
        Running doomed = processes.duewheel("work", "--type=t", "--lease=1s", "--exec", hang);
        doomed.awaitLog("is taking jobs");
        String id = processes.duewheel("enqueue", "t", "\"订单\"", "--delay=1s").finish().ok();
        processes.awaitLines("started", 1);
        doomed.process().destroyForcibly().waitFor();

        Result rescuer =
            processes.duewheel("work", "--type=t", "--lease=1s", "--exec=cat", "--drain").finish();

        assertThat(rescuer.ok()).startsWith("\"订单\"\n1 succeeded");
        assertThat(rescuer.err().lines())
            .allMatch(line -> line.matches(".*(taking jobs|Reclaimed).*"));
        JsonNode job = new InProcess(url).run("show", id, "--json").json();
        assertThat(job.get("state").asText()).isEqualTo("succeeded");
        // File times come from a clock that may lag by a kernel tick.
        Instant started =
            Files.getLastModifiedTime(folder.resolve("started")).toInstant().plusMillis(10);
        assertThat(started).isAfter(Instant.parse(job.get("enqueuedAt").asText()).plusSeconds(1));
      }
    }
  }
}
