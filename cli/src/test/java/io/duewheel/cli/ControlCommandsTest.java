package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.duewheel.Duewheel;
import io.duewheel.Worker;
import org.junit.jupiter.api.Test;

class ControlCommandsTest extends ScratchStoreTest {
  @Test
  void pausesShowInStatsBeforeTheFirstJob() {
    assertThat(cli.line("pause --queue mail").ok()).isEqualTo("Paused queue mail.");
    assertThat(cli.line("pause --type sms --json").ok())
        .isEqualTo("{\"queue\":null,\"type\":\"sms\",\"paused\":true}");

    assertThat(cli.line("stats").ok().lines()).endsWith("Paused: queue mail", "Paused: type sms");
    JsonNode stats = cli.line("stats --json").json();
    assertThat(stats.at("/queues/0/paused").asBoolean()).isTrue();
    assertThat(stats.at("/pauses/1/type").asText()).isEqualTo("sms");
  }

  @Test
  void resumeEndsOnePauseAndNamesThoseThatStillApply() {
    cli.line("pause --queue mail").ok();
    cli.line("pause --queue mail --type sms").ok();
    cli.line("pause --queue other").ok();

    Result resumed = cli.line("resume --queue mail --type sms");

    assertThat(resumed.ok()).isEqualTo("Resumed type sms in queue mail.");
    assertThat(resumed.err()).isEqualTo("Still paused: queue mail\n");
    cli.line("resume --queue mail --type sms")
        .failedInOneLine(1, "no pause of its own; paused: queue mail");
  }

  @Test
  void aLimitIsSetReplacedListedAndRemoved() {
    assertThat(cli.line("limit set --queue q --rate 100/m --concurrency 2").ok())
        .isEqualTo("Limited queue q to 100/m and 2 at once.");
    cli.line("limit set --queue q --rate 5/30s").ok();
    cli.line("limit set --queue q --type t --concurrency 3").ok();

    assertThat(cli.line("limit list").ok())
        .containsPattern("queue q +5/30s +-\n")
        .containsPattern("type t in queue q +- +3");
    cli.line("limit remove --queue q --type t").ok();
    assertThat(cli.line("limit list --json").ok())
        .isEqualTo(
            "{\"limits\":[{\"queue\":\"q\",\"type\":null,\"perGroup\":false,\"rate\":\"5/30s\",\"concurrency\":null}]}");
    cli.line("limit remove --queue q --per-group")
        .failedInOneLine(1, "there is no limit on each group of queue q");
  }

  @Test
  void aPerGroupConcurrencyNeedsUnorderedGroups() {
    String limit = "limit set --queue q --per-group --concurrency 2";
    cli.line(limit).failedInOneLine(2, "needs unordered groups");

    cli.line("groups --queue q --unordered").ok();
    cli.line(limit).ok();

    assertThat(cli.line("groups").ok()).endsWith("Unordered: queue q");
    cli.line("groups --queue q --ordered").failedInOneLine(2, "needs unordered groups");
    cli.line("limit remove --queue q --per-group").ok();
    assertThat(cli.line("groups --queue q --ordered --json").ok())
        .isEqualTo("{\"queue\":\"q\",\"ordered\":true}");
    assertThat(cli.line("groups --json").json().get("unorderedQueues")).isEmpty();
  }

  @Test
  void groupsListsEachBlockedGroupWithItsBlocker() {
    String first = cli.line("enqueue t --group a --delay 1h").ok();
    cli.line("enqueue t --group a").ok();
    cli.line("enqueue t --queue q --group b\033[2J --delay 1h").ok();
    cli.line("enqueue t --queue q --group b\033[2J").ok();
    cli.line("enqueue t --group flowing").ok();

    JsonNode page = cli.line("groups --limit 1 --json").json();
    assertThat(page.at("/groups/0/blocker/id").asText()).isEqualTo(first);
    assertThat(page.get("groups")).hasSize(1);
    assertThat(page.get("more").asBoolean()).isTrue();
    assertThat(cli.line("groups --queue q").ok()).hasLineCount(2).contains("b\\u001b[2J");
  }

  @Test
  void aGroupIsAFilterForListingAndActing() {
    String id = cli.line("enqueue t --group a").ok();
    String other = cli.line("enqueue t --group b").ok();

    assertThat(cli.line("jobs --group a").ok()).contains(id).doesNotContain(other);
    assertThat(cli.line("cancel --group a --yes").ok()).isEqualTo("1 cancelled.");
    assertThat(cli.field(other, "/state")).isEqualTo("ready");
  }

  @Test
  void showAndWhyNameWhatAJobWaitsFor() {
    String first = cli.line("enqueue t").ok();
    String second = cli.line("enqueue t").ok();
    String id =
        cli.run("enqueue", "t", "--key=k", "--group=g", "--after", first, "--after", second).ok();

    assertThat(cli.run("show", id).ok())
        .containsPattern("group +g\nafter +" + first + "\nafter +" + second);
    assertThat(cli.line("why --type t --key k").ok()).contains("waiting for job " + first);
    assertThat(cli.run("why", id, "--json").ok())
        .contains("\"reason\":\"awaits_prerequisite\"", "\"blocker\":\"" + first);
    assertThat(cli.run("why", first).ok()).startsWith("No live worker");
    cli.line("why nothing").failedInOneLine(1, "there is no job nothing");
    cli.line("enqueue t --after nothing").failedInOneLine(2, "nothing is not a job in this store");
  }

  @Test
  void workersListsTheLiveOnesWithTheirTypes() {
    try (Duewheel jobs = Duewheel.open(cli.store());
        Worker worker = jobs.worker().handle("t", job -> {}).concurrency(3).start()) {
      await().until(() -> !jobs.workers().isEmpty());

      assertThat(cli.line("workers").ok()).contains(worker.name(), "0/3", "*/t");
      assertThat(cli.line("workers --json").json().at("/workers/0/handles/0/type").asText())
          .isEqualTo("t");
    }
    assertThat(cli.line("workers --json").ok()).isEqualTo("{\"workers\":[]}");
  }
}
