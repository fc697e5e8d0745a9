package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duewheel.cli.Processes.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkIT {
  @TempDir Path folder;
  private InProcess cli;
  private Processes processes;

  @BeforeEach
  void pickAStore() {
    cli = new InProcess("sqlite:" + folder.resolve("jobs.db"));
    processes = new Processes(folder, cli.store());
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void theCommandGetsThePayloadOnStdinAndTheJobInItsEnvironment() throws Exception {
    String id =
        cli.run("enqueue", "t", "\"$(touch ran) 订单\"", "--key=`touch ran`", "--queue=q").ok();
    String other = cli.line("enqueue other").ok();
    String script =
        "cat; for n in ID TYPE QUEUE KEY ATTEMPT DUE_AT; do printenv DUEWHEEL_JOB_$n; done";

    String out = processes.duewheel("work", "--type=t", "--exec", script, "--drain").finish().ok();

    assertThat(out.lines())
        .startsWith(
            "\"$(touch ran) 订单\"", id, "t", "q", "`touch ran`", "1", cli.field(id, "/runAt"));
    assertThat(folder.resolve("ran")).doesNotExist();
    assertThat(cli.field(other, "/state")).isEqualTo("ready");
  }

  @Test
  void theCommandLearnsItsGroupAndItsSchedulesTick() throws Exception {
    cli.line("schedule add s t --every 1d --group g").ok();
    String id = cli.line("schedule run s").ok();
    cli.line("enqueue t --after " + id).ok();
    String script = "echo \"[$DUEWHEEL_JOB_GROUP][$DUEWHEEL_JOB_SCHEDULED_FOR]\"";

    String out = processes.duewheel("work", "--type=t", "--exec", script, "--drain").finish().ok();

    assertThat(out.lines()).startsWith("[g][" + cli.field(id, "/scheduledFor") + "]", "[][]");
  }

  @Test
  void aDrainReportsThePausedAndBlockedJobsThatItLeaves() throws Exception {
    cli.line("pause --type held").ok();
    cli.line("pause --queue elsewhere").ok();
    cli.line("enqueue t --after " + cli.line("enqueue held").ok()).ok();
    cli.line("enqueue t").ok();

    Result result =
        processes
            .duewheel("work", "--all-types", "--queue=default", "--exec=true", "--drain")
            .finish();

    assertThat(result.ok())
        .containsPattern("default +0 +1 +1 +0 +1 ")
        .endsWith("Paused: type held")
        .doesNotContain("elsewhere");
    assertThat(result.err()).contains("duewheel why");
  }

  @Test
  void theExitStatusDecidesTheOutcome() throws Exception {
    String fine = cli.line("enqueue t 0").ok();
    String hopeless = cli.line("enqueue t 65").ok();
    String flaky = cli.line("enqueue t 3 --max-attempts 2 --backoff 10ms").ok();
    String script = "read status; echo chatter; echo oops >&2; exit $status";

    Result result =
        processes.duewheel("work", "--all-types", "--exec", script, "--drain", "--json").finish();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .hasLineCount(1)
        .startsWith("{\"succeeded\":1,\"requeued\":1,\"dead\":2,");
    assertThat(cli.field(fine, "/state")).isEqualTo("succeeded");
    assertThat(cli.field(hopeless, "/attempt")).isEqualTo("1");
    assertThat(cli.field(flaky, "/attempts/1/error")).isEqualTo("exit 3: oops");
    assertThat(cli.line("retry --state dead --error 65 --yes").ok()).isEqualTo("1 retried.");
  }

  @Test
  void aCommandMayIgnoreItsPayloadAndPrintMoreThanTheHeap() throws Exception {
    String id = cli.withInput("\"" + "x".repeat(1_000_000) + "\"", "enqueue", "t", "-").ok();
    String flood = "yes | head -c 150000000";
    String script = flood + "; " + flood + " >&2; echo the end >&2; exit 65";
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "exec \"$@\" >/dev/null 2>&1", "sh"));
    command.addAll(Processes.jar("work", "--type=t", "--exec", script, "--drain"));

    assertThat(processes.start(command).finish().status()).isEqualTo(1);
    assertThat(cli.field(id, "/attempts/0/error")).startsWith("exit 65: y").endsWith("the end");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeout", "cancel", "grace"})
  @EnabledOnOs(OS.LINUX)
  void stoppingAJobEndsItsWholeProcessTree(String cause) throws Exception {
    String id =
        cli.line("enqueue t --max-attempts 1 --timeout " + (cause.equals("timeout") ? "2s" : "1h"))
            .ok();
    String script =
        """
        trap '' TERM
        (sleep 90 & echo $! >> pids)
        setsid sleep 90 & echo $! >> pids
        echo $$ >> pids; wait
        """;
    Running worker =
        processes.duewheel("work", "--type=t", "--exec", script, "--drain", "--shutdown-grace=0");
    List<String> pids = processes.awaitLines("pids", 3);

    if (cause.equals("cancel")) {
      assertThat(cli.run("cancel", id).ok()).isEqualTo("running");
    } else if (cause.equals("grace")) {
      worker.process().destroy();
    }
    worker.finish();

    assertThat(cli.field(id, "/state"))
        .isEqualTo(
            switch (cause) {
              case "timeout" -> "dead";
              case "cancel" -> "cancelled";
              default -> "ready";
            });
    // A killed orphan may linger as a zombie, which has no executable.
    await().until(() -> pids.stream().noneMatch(pid -> Files.exists(Path.of("/proc", pid, "exe"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "INT"})
  @EnabledOnOs(OS.LINUX)
  void aSignalToTheProcessGroupLetsTheRunningJobEndAndStartsNoOther(String signal)
      throws Exception {
    String first = cli.line("enqueue t").ok();
    String second = cli.line("enqueue t").ok();
    String script = "echo >> started; until [ -e go ]; do sleep 0.05; done";
    List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
    command.addAll(Processes.jar("work", "--type=t", "--concurrency=1", "--exec", script));
    Running worker = processes.start(command);
    processes.awaitLines("started", 1);

    processes
        .start(List.of("sh", "-c", "kill -s " + signal + " -- -" + worker.process().pid()))
        .finish()
        .ok();
    worker.awaitLog("Stopping");
    Files.createFile(folder.resolve("go"));

    assertThat(worker.finish().ok()).startsWith("1 succeeded, 0 requeued");
    assertThat(cli.field(first, "/state")).isEqualTo("succeeded");
    assertThat(cli.field(second, "/attempt")).isEqualTo("0");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aSecondCtrlCEndsTheRunningCommand() throws Exception {
    cli.line("enqueue t").ok();
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
    command.addAll(Processes.jar("work", "--type=t", "--exec", "echo $$ >> pids; sleep 90"));
    Running worker = processes.start(command);
    String pid = processes.awaitLines("pids", 1).get(0);

    processes.start(
        List.of(
            "sh", "-c", "while kill -s INT " + worker.process().pid() + "; do sleep 0.3; done"));

    assertThat(worker.finish().status()).isEqualTo(1);
    await().until(() -> !Files.exists(Path.of("/proc", pid, "exe")));
  }

  @Test
  void aClasspathWithNoProviderIsRefused() throws Exception {
    processes.duewheel("work", "--classpath", ".").finish().failedInOneLine(2, "has no handlers");
  }

  @Test
  void theDemoTellsItsStoryAndItsDeadReportCanBeRetried() throws Exception {
    List<String> demo = Processes.jar("demo", "--pace=100ms");
    demo.add(1, "-Djava.io.tmpdir=" + folder);
    String story = processes.start(demo).finish().ok();

    assertThat(story)
        .contains(
            "cancel-order 1002 was cancelled", "order 1001 is cancelled", "deleted 8 abandoned")
        .contains(
            "reports failed attempt 1/25", "wrote 3 orders", "archive is dead after attempt 3/3");
    Path shop = Path.of(story.lines().findFirst().orElseThrow().replaceFirst(".* opens in ", ""));
    String store = "--store=sqlite:" + shop.resolve("jobs.db");
    Files.createDirectory(shop.resolve("archive"));
    cli.run("retry", "--type=write-report", "--key=archive", store).ok();
    String examples =
        Path.of("../examples/target/duewheel-examples.jar").toAbsolutePath().toString();
    List<String> work = new ArrayList<>(List.of("env", "SHOP_DIR=" + shop));
    work.addAll(Processes.jar("work", "--classpath", examples, "--drain", store));
    processes.start(work).finish().ok();
    assertThat(Files.readString(shop.resolve("archive/orders.csv"))).contains("龙井茶");
  }
}
