package io.duewheel.contract.schedule;

import static io.duewheel.JobState.READY;
import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Cron;
import io.duewheel.Job;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.OnConflict;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.Schedules;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class ScheduleBookTest extends FlowTest {
  private static final Schedule HOURLY = Schedule.every("report", HOUR, note(0));

  private Schedules schedules;

  @BeforeEach
  void openSchedules() {
    schedules = jobs.schedules();
  }

  @OnEveryStore
  void declaringAScheduleAtEachStartChangesNothing() throws Exception {
    List<Instant> nextTicks = together(3, i -> sandbox.open().schedules().put(HOURLY).nextTick());
    assertThat(nextTicks).containsOnly(schedules.find("report").orElseThrow().nextTick());

    schedules.pause("report");

    assertThat(schedules.put(HOURLY))
        .extracting(ScheduleStatus::paused, ScheduleStatus::nextTick)
        .containsExactly(true, null);
    assertThat(schedules.list()).hasSize(1);
  }

  @OnEveryStore
  void theNextTickMovesOnlyIfTheTimingChanges() {
    Instant next = schedules.put(HOURLY).nextTick();

    assertThat(schedules.put(Schedule.every("report", HOUR, note(1))).nextTick()).isEqualTo(next);
    assertThat(job(runNow()).payload()).isEqualTo(quoted("1"));
    assertThat(schedules.put(Schedule.every("report", HOUR.multipliedBy(2), note(1))).nextTick())
        .isAfter(next.plus(HOUR));
  }

  @OnEveryStore
  void runNowEnqueuesAJobWhateverThePauseAndTheOverlapAndLeavesTheTicksAlone() {
    Instant next = schedules.put(HOURLY.overlap(Schedule.Overlap.SKIP)).nextTick();
    schedules.pause("report");

    List<String> ids = List.of(runNow(), runNow());
    schedules.resume("report");

    assertThat(ids(inState(READY))).isEqualTo(ids);
    assertThat(job(ids.get(0)).schedule()).isEqualTo("report");
    assertThat(schedules.find("report").orElseThrow())
        .extracting(ScheduleStatus::nextTick, ScheduleStatus::lastJob)
        .containsExactly(next, ids.get(1));
  }

  @OnEveryStore
  void everyOptionOfAScheduleAndItsJobSurvivesStorage() {
    JobRequest request =
        JobType.of("bill", Json.class)
            .inQueue("büro")
            .maxAttempts(7)
            .job(Json.parse("{\"z\":1.10,\"a\":\"\\u0000é\"}"))
            .priority(0)
            .key("key")
            .onConflict(OnConflict.REPLACE)
            .keepKeyFor(HOUR)
            .group("group")
            .backoff(new Backoff(Duration.ZERO, Duration.ofSeconds(9)))
            .timeout(Duration.ofSeconds(11))
            .lease(Duration.ofSeconds(13));
    Schedule declared =
        Schedule.cron("report", "0 9 L * *", request)
            .zone(ZoneId.of("Asia/Kathmandu"))
            .missed(Schedule.Missed.SKIP)
            .overlap(Schedule.Overlap.SKIP);
    schedules.put(declared);

    ScheduleStatus stored = sandbox.open().schedules().find("report").orElseThrow();

    assertThat(stored.schedule())
        .usingRecursiveComparison()
        .withEqualsForType((one, other) -> one.toString().equals(other.toString()), Cron.class)
        .ignoringFields("job.type.options")
        .isEqualTo(declared);
    assertThat(declared.ticksAfter(stored.nextTick().minusSeconds(1)).findFirst())
        .contains(stored.nextTick());
    assertThat(job(runNow()))
        .extracting(
            Job::queue,
            Job::type,
            Job::payload,
            Job::priority,
            Job::key,
            Job::group,
            Job::maxAttempts)
        .containsExactly("büro", "bill", request.payload(), 0, "key", "group", 7);
  }

  @OnEveryStore
  void schedulesAreListedByNameAndRemovedWithoutTheirJobs() {
    Stream.of("b", "report", "B", "a")
        .forEach(name -> schedules.put(Schedule.every(name, HOUR, note(0))));
    String id = runNow();

    assertThat(schedules.remove("report")).isTrue();

    assertThat(schedules.list())
        .map(status -> status.schedule().name())
        .containsExactly("B", "a", "b");
    assertThat(job(id).state()).isEqualTo(READY);
  }

  @OnEveryStore
  void anUnknownScheduleIsAnAnswerNotAnError() {
    assertThat(schedules.find("report")).isEmpty();
    assertThat(schedules.runNow("report")).isEmpty();
    assertThat(
            List.of(
                schedules.pause("report"), schedules.resume("report"), schedules.remove("report")))
        .containsOnly(false);
  }

  private String runNow() {
    return schedules.runNow("report").orElseThrow().id();
  }
}
