package io.duewheel.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.cli.Processes.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a mock checkout, whose mvn copies the real jar and counts its runs. */
class LauncherIT {
  @TempDir Path folder;

  @Test
  void buildsOnceWhenNeededThenBecomesTheJvm() throws Exception {
    Path checkout = mockCheckout();
    try (Processes processes = new Processes(folder, "sqlite:jobs.db")) {
      Running first = processes.start(launcher("enqueue", "订单", "\"茶\""));
      Running second = processes.start(launcher("--version"));
      assertThat(first.finish().ok()).matches("[\\w-]+");
      assertThat(second.finish().ok()).startsWith("duewheel ");
      assertThat(checkout.resolve("builds")).hasContent("built");
      assertThat(folder.resolve("jobs.db")).exists();

      String script = "echo $PPID $LC_ALL $DUEWHEEL_JOB_TYPE $(cat) 好";
      Running worker =
          processes.start(launcher("work", "--all-types", "--drain", "--exec", script));
      assertThat(worker.finish().ok()).startsWith(worker.process().pid() + " C 订单 \"茶\" 好\n");

      Files.createFile(checkout.resolve("core/src/main/Broken.java"));
      Result stale = processes.start(launcher("--version")).finish();
      assertThat(stale.status()).isEqualTo(1);
      assertThat(stale.out()).isEmpty();
      assertThat(stale.err()).contains("Maven speaks", "the build failed");
    }
  }

  private Path mockCheckout() throws IOException {
    Path checkout = folder.resolve("my checkout");
    Files.createDirectories(checkout.resolve("core/src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(checkout.resolve("core/pom.xml"));
    Files.copy(Path.of("../duewheel"), checkout.resolve("duewheel"), COPY_ATTRIBUTES);
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("duewheel"), Path.of("../my checkout/duewheel"));
    String mvn =
        """
        #!/bin/sh
        echo Maven speaks; echo built >> builds
        [ ! -e core/src/main/Broken.java ] && cp '%s' cli/target/
        """;
    Files.writeString(bin.resolve("mvn"), mvn.replace("%s", Processes.JAR.toString()))
        .toFile()
        .setExecutable(true);
    return checkout;
  }

  private List<String> launcher(String... args) {
    String path = "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH");
    List<String> command = new ArrayList<>(List.of("env", "LC_ALL=C", path, "duewheel"));
    command.addAll(List.of(args));
    return command;
  }
}
