package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleCommandsTest extends ScratchStoreTest {
  @Test
  void nextPrintsOneFiringPerLineAndNeedsNoStore() {
    Result result =
        cli.run(
            "schedule",
            "next",
            "30 2 * * *",
            "--zone=Europe/Zurich",
            "--from=2022-03-27 01:59:30",
            "--count=2");

    assertThat(result.ok().lines()).containsExactly("2022-03-27T01:00:00Z", "2022-03-28T00:30:00Z");
    assertThat(cli.line("schedule next @yearly --from 2030-06-01T00:00Z --count 1 --json").ok())
        .isEqualTo("{\"firings\":[\"2031-01-01T00:00:00Z\"]}");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBadExpressionIsRefusedByItsWrongPart() {
    cli.run("schedule", "next", "0 25 * * *").failedInOneLine(2, "hour \"25\"");
    cli.run("schedule", "add", "s", "t", "--cron", "0 0 31 2 *").failedInOneLine(2, "never fires");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aScheduleKeepsItsTimingAndItsJobsOptions() {
    cli.line(
            "schedule add s t {\"a\":1.10} --cron @daily --zone Asia/Shanghai --missed all --overlap skip --queue q --group g --priority 9 --backoff 1m")
        .ok();

    assertThat(cli.line("schedule list --json").ok())
        .contains(
            "\"cron\":\"@daily\",\"every\":null,\"zone\":\"Asia/Shanghai\",\"missed\":\"all\",\"overlap\":\"skip\"")
        .contains(
            "\"payload\":{\"a\":1.10},\"queue\":\"q\"",
            "\"group\":\"g\",\"priority\":9",
            "\"first\":60",
            "T16:00:00Z");
    assertThat(cli.line("schedule list").ok()).contains("@daily in Asia/Shanghai");
  }

  @Test
  void addingAgainKeepsTheNextTickAndThePause() {
    String add = "schedule add s t --every 1h";
    String first = cli.line(add + " --json").ok();
    assertThat(cli.line(add + " --json").ok()).isEqualTo(first);

    cli.line("schedule pause s").ok();

    assertThat(cli.line(add).ok()).isEqualTo("Schedule s is paused.");
    assertThat(cli.line("schedule list").ok()).contains("every 1h").endsWith("paused");
    assertThat(cli.line("schedule resume s").ok()).startsWith("Schedule s fires next at");
  }

  @Test
  void runEnqueuesAJobThatOutlivesItsSchedule() {
    cli.withInput("[1]", "schedule", "add", "s", "t", "-", "--every=1d").ok();

    String id = cli.line("schedule run s").ok();
    cli.line("schedule remove s").ok();

    assertThat(cli.run("show", id).ok())
        .containsPattern("schedule +s\nscheduled for ")
        .contains("[1]");
    for (String command : List.of("run", "pause", "resume", "remove")) {
      cli.run("schedule", command, "s").failedInOneLine(1, "there is no schedule s");
    }
  }
}
