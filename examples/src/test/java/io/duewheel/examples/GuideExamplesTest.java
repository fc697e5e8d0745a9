package io.duewheel.examples;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuideExamplesTest {
  @TempDir Path folder;

  @Test
  void anOrderIsShippedOnlyAfterItsLatePayment() {
    List<Job> jobs = run(OrderedSteps::main);

    assertThat(jobs)
        .filteredOn(job -> "order-1".equals(job.group()))
        .map(job -> job.payload().toString())
        .containsExactly("\"pay\"", "\"ship\"");
    assertThat(jobs).hasSize(3);
  }

  @Test
  void fiveTextsAtTenASecondAreSpreadOutAndSpendOneAttemptEach() {
    List<Job> jobs = run(PacedTexts::main);

    assertThat(jobs).map(Job::attempt).containsExactly(1, 1, 1, 1, 1);
    assertThat(Duration.between(jobs.get(4).enqueuedAt(), start(jobs.get(4))))
        .isGreaterThan(Duration.ofMillis(380));
  }

  @Test
  void twoStartsDeclareOneScheduleAndItsHandlerSeesTheTick() {
    run(NightlyReport::main);
    Job report = run(NightlyReport::main).get(0);

    assertThat(report.result()).hasToString("\"sales up to " + report.scheduledFor() + "\"");
    try (Duewheel jobs = Duewheel.open(url())) {
      assertThat(jobs.schedules().list())
          .map(status -> status.schedule().zone())
          .containsExactly(ZoneId.of("Europe/Zurich"));
    }
  }

  @Test
  void theTotalRunsLastAndReadsBothCounts() {
    List<Job> jobs = run(WordCount::main);

    assertThat(jobs).map(Job::type).containsExactly("count-words", "count-words", "total-words");
    assertThat(jobs.get(2).result()).hasToString("7");
  }

  /** Runs an example, and returns the jobs that succeeded, in the order that they started. */
  private List<Job> run(Consumer<String[]> example) {
    example.accept(new String[] {url()});
    try (Duewheel jobs = Duewheel.open(url())) {
      return jobs.stream(JobQuery.all().state(JobState.SUCCEEDED))
          .sorted(comparing(GuideExamplesTest::start))
          .toList();
    }
  }

  private String url() {
    return "sqlite:" + folder.resolve("jobs.db");
  }

  private static Instant start(Job job) {
    return job.attempts().get(0).startedAt();
  }
}
