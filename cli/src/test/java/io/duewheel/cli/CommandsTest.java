package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest extends ScratchStoreTest {
  @Test
  void aJobIsShownAsItWasEnqueued() {
    String id =
        cli.withInput(
                "\uFEFF{ \"z\": 1.10, \"a\": \"订单\" }\r\n",
                "enqueue",
                "t",
                "-",
                "--queue=q",
                "--key",
                "@k",
                "--priority=9",
                "--max-attempts=3",
                "--at=2130-01-31 09:00",
                "--zone=Asia/Shanghai")
            .ok();

    assertThat(cli.line("show --type t --key @k --json").ok())
        .contains(id, "\"payload\":{\"z\":1.10,\"a\":\"订单\"}", "\"runAt\":\"2130-01-31T01:00:00Z\"")
        .contains("\"priority\":9", "\"maxAttempts\":3", "\"queue\":\"q\"", "\"scheduled\"");
  }

  @Test
  void aTakenKeyKeepsOrReplaces() {
    String id = cli.line("enqueue t 1 --key k").ok();

    assertThat(cli.line("enqueue t 2 --key k --json").ok())
        .isEqualTo("{\"id\":\"" + id + "\",\"created\":false}");
    assertThat(cli.field(id, "/payload")).isEqualTo("1");
    assertThat(cli.line("enqueue t 3 --key k --on-conflict replace").err()).contains("replaced");
    assertThat(cli.field(id, "/payload")).isEqualTo("3");
  }

  @Test
  void actionsPrintTheirOutcomeAndFailIfTheyChangedNothing() {
    String id = cli.line("enqueue t --key k").ok();

    assertThat(cli.line("reschedule --type t --key k --delay 1h").ok()).isEqualTo("rescheduled");
    cli.run("retry", id).failedInOneLine(1, "has not failed");
    assertThat(cli.run("delete", id, "--dry-run").ok()).contains("1 job");
    assertThat(cli.run("cancel", id, "--json").ok()).isEqualTo("{\"outcome\":\"cancelled\"}");
    assertThat(cli.run("delete", id).ok()).isEqualTo("deleted");
    cli.run("cancel", id).failedInOneLine(1, "there is no job " + id);
    cli.run("show", id).failedInOneLine(1, "there is no job " + id);
  }

  @Test
  void aFilterActsOnlyOnceConfirmed() {
    cli.withInput("{\"type\":\"a\"}".repeat(3) + "{\"type\":\"b\"}", "enqueue", "--file", "-").ok();

    assertThat(cli.line("cancel --type a --dry-run --json").ok()).isEqualTo("{\"matched\":3}");
    assertThat(cli.line("cancel --type a").status()).isEqualTo(1);
    assertThat(cli.withInput("n\n", "cancel", "--type=a").status()).isEqualTo(1);
    assertThat(cli.count("ready")).isEqualTo(4);
    assertThat(cli.withInput("y\n", "cancel", "--type=a").ok()).isEqualTo("3 cancelled.");
    assertThat(cli.line("delete --all --yes --rate 1000/s").ok()).isEqualTo("4 deleted.");
  }

  @Test
  void jobsComeInPages() {
    cli.withInput("{\"type\":\"a\"}".repeat(3), "enqueue", "--file", "-").ok();

    JsonNode first = cli.line("jobs --limit 2 --since 1h --json").json();
    JsonNode second = cli.run("jobs", "--json", "--cursor=" + first.get("cursor").asText()).json();

    assertThat(first.get("jobs")).hasSize(2);
    assertThat(second.get("jobs")).hasSize(1).doesNotContainAnyElementsOf(first.get("jobs"));
    assertThat(second.get("cursor").isNull()).isTrue();
  }

  @Test
  void usersTextNeverDrivesTheTerminal() {
    String text = "a\033[2J\n\u009b\u202e";
    String id = cli.run("enqueue", text, "--key", text, "--queue", text).ok();

    for (Result shown : new Result[] {cli.run("jobs"), cli.run("stats"), cli.run("show", id)}) {
      assertThat(shown.ok()).contains("a\\u001b[2J\\n\\u009b\\u202e").doesNotContain("\033");
    }
  }

  @Test
  void upkeepWorksOnAMigratedStore() {
    assertThat(cli.line("migrate --json").json().get("server").asText()).startsWith("SQLite");
    assertThat(cli.run("reclaim").ok()).isEqualTo("Reclaimed 0 jobs.");
    assertThat(cli.run("retention").ok()).contains("30d");
    cli.line("retention 1h --newest 5").ok();
    assertThat(cli.line("retention --json").ok())
        .isEqualTo("{\"keepFor\":3600,\"newestPerQueue\":5}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stats",
        "jobs",
        "show 1",
        "cancel 1",
        "retry 1",
        "delete 1",
        "reschedule 1 --delay 1",
        "retention",
        "reclaim",
        "why 1",
        "workers",
        "groups",
        "resume --queue q",
        "limit list",
        "limit remove --queue q",
        "schedule list",
        "schedule run s",
        "schedule pause s",
        "enqueue t --after 1"
      })
  void lookingCreatesNoStore(String line) {
    cli.line(line).failedInOneLine(1, "there is no store");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          enqeue t                            | enqeue
          enqueue                             | TYPE or --file
          enqueue t {oops                     | malformed JSON
          enqueue t --dealy 5                 | --dealy
          enqueue t --delay soon              | is not a duration
          enqueue t --delay 1 --at 5          | not both
          enqueue t --at 2030-01-31T09:00     | has no offset
          enqueue t --priority 10             | between 0 and 9
          enqueue t --store nonsense          | store URL
          enqueue --file no-such-file         | cannot read no-such-file
          enqueue --file - --delay 1h         | does not go with --file
          work --exec true                    | --all-types
          work --type t                       | --exec or --classpath
          work --classpath no-such.jar        | does not exist
          delete --yes                        | give one of
          delete 1 --state dead               | goes alone
          cancel --key k                      | needs --type
          reschedule 1                        | --delay or --at
          jobs --state failed                 | not one of
          pause                               | --queue, --type or both
          limit                               | Missing required subcommand
          limit set --rate 1/s                | --queue
          limit set --queue q                 | a rate or a concurrency
          limit set --queue q --rate 10/week  | has a bad period
          limit set --queue q --concurrency 0 | between 1 and
          limit set --queue q --type t --per-group --rate 1 | not a type
          groups --unordered                  | need --queue
          groups --ordered --unordered        | not both
          schedule add s t                    | --cron or --every
          schedule add s t --every 1ms        | the interval must be
          schedule add s t --every 1 --zone Z | goes with --cron
          schedule add s t --every 1 --at 5   | --at
          schedule add s t --missed some      | once, all, skip
          schedule next @daily --zone Mars    | is not a time zone
          schedule next @daily --count 0      | between 1 and
          """)
  void aWrongCallGetsOneLineAndStoresNothing(String line, String cause) {
    cli.line(line).failedInOneLine(2, cause);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stats postgres://me:s3cret@127.0.0.1/db", "stats --stor=mysql://me:s3cret@127.0.0.1",
        "--store redis://s3cret@127.0.0.1 stats", "stats jdbc:mysql://127.0.0.1/db?password=s3cret",
        "stats --store nosuch://me:s3cret@127.0.0.1",
            "stats --store nosuch://me:s3cret@127.0.0.1 --help"
      })
  void passwordsAreNeverPrinted(String line) {
    Result result = cli.line(line);
    assertThat(result.out() + result.err()).isNotEmpty().doesNotContain("s3cret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "demo",
        "enqueue",
        "work",
        "stats",
        "jobs",
        "show",
        "cancel",
        "reschedule",
        "retry",
        "delete",
        "retention",
        "reclaim",
        "migrate",
        "why",
        "workers",
        "pause",
        "resume",
        "groups",
        "limit set",
        "limit list",
        "limit remove",
        "schedule add",
        "schedule list",
        "schedule remove",
        "schedule pause",
        "schedule resume",
        "schedule run",
        "schedule next"
      })
  void everyCommandHasHelpWithExamples(String command) {
    assertThat(cli.run("--help").ok()).contains("\n  " + command.split(" ", -1)[0] + " ");
    assertThat(cli.line(command + " --help").ok())
        .contains("--json", "Examples:\n  duewheel " + command);
  }
}
