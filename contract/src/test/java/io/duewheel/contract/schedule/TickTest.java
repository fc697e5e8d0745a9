package io.duewheel.contract.schedule;

import static io.duewheel.JobState.READY;
import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.eventually;
import static io.duewheel.contract.harness.Waiting.holdsFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.PermanentFailure;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.Schedules;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

class TickTest extends FlowTest {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Schedule OFTEN =
      Schedule.every("often", TICK, note(0)).missed(Schedule.Missed.ALL);

  @OnEveryStore
  void workersThatStopAndStartInTurnEnqueueExactlyOneJobPerTick() {
    Instant first = jobs.schedules().put(OFTEN).nextTick();
    Queue<Instant> seen = new ConcurrentLinkedQueue<>();
    Queue<Duewheel> running = new ConcurrentLinkedQueue<>();

    for (int turn = 0; turn < 7; turn++) {
      Duewheel instance = sandbox.open();
      instance.schedules().put(OFTEN);
      instance.worker().handle(NOTE, job -> seen.add(job.scheduledFor())).start();
      running.add(instance);
      int before = seen.size();
      await().until(() -> seen.size() >= before + 3);
      if (running.size() == 3) {
        running.remove().close();
      }
    }
    jobs.schedules().pause("often");

    Instant last = status("often").lastTick();
    List<Instant> ticks =
        Stream.iterate(first, tick -> !tick.isAfter(last), tick -> tick.plus(TICK)).toList();
    eventually(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(ticks));
    assertThat(ticksOf("often")).isEqualTo(ticks);
    assertThat(jobs.stream(JobQuery.all()))
        .allSatisfy(job -> assertThat(job.enqueuedAt()).isAfterOrEqualTo(job.scheduledFor()));
  }

  @OnEveryStore
  void missedTicksGiveOneJobAJobEachOrNone() {
    Map<Schedule.Missed, Instant> firstTicks = new HashMap<>();
    for (Schedule.Missed missed : Schedule.Missed.values()) {
      Schedule eachSecond = Schedule.cron(missed.name(), "* * * * * *", note(0)).missed(missed);
      firstTicks.put(missed, jobs.schedules().put(eachSecond).nextTick());
    }
    Instant lastMissed = Collections.max(firstTicks.values()).plusSeconds(1);
    // A tick that is up to a second old counts as late, not as missed.
    await().until(() -> Instant.now().isAfter(lastMissed.plusSeconds(1)));

    work(MEMO, SUCCEED);

    await().until(() -> !ticksOf("SKIP").isEmpty());
    Instant firstInTime = ticksOf("SKIP").get(0);
    assertThat(firstInTime).isAfter(lastMissed);
    assertThat(ticksOf("ONCE")).startsWith(firstInTime.minusSeconds(1), firstInTime);
    assertThat(ticksOf("ALL"))
        .startsWith(
            Stream.iterate(
                    firstTicks.get(Schedule.Missed.ALL),
                    tick -> !tick.isAfter(firstInTime),
                    tick -> tick.plusSeconds(1))
                .toArray(Instant[]::new));
  }

  @OnEveryStore
  void ticksOverlapAnUnfinishedJobUnlessToldToSkip() {
    jobs.schedules()
        .put(Schedule.every("skipping", TICK, MEMO.job("slow")).overlap(Schedule.Overlap.SKIP));
    jobs.schedules().put(OFTEN);
    HeldJobs skipping = hold(MEMO);
    HeldAttempt slow = skipping.next();

    Instant later = slow.job().scheduledFor().plus(TICK.multipliedBy(5));
    await().until(() -> status("skipping").nextTick().isAfter(later));
    assertThat(ticksOf("skipping")).containsExactly(slow.job().scheduledFor());
    assertThat(ticksOf("often")).hasSizeGreaterThan(1);

    slow.endWith(new PermanentFailure("a dead job is not in the way"));
    assertThat(skipping.next().job().scheduledFor()).isAfter(later);
  }

  @OnEveryStore
  void ticksOfAJobWithAGroupRunInTurn() {
    jobs.schedules().put(Schedule.every("in turn", TICK, note(0).group("g").backoff(AT_ONCE)));
    HeldJobs held = sandbox.heldJobs();
    Crew crew = crew(held);
    HeldAttempt first = held.next();
    await().until(() -> ticksOf("in turn").size() >= 3);
    List<Instant> ticks = ticksOf("in turn");

    first.fail();
    HeldAttempt retry = exactly(1, held, crew).get(0);
    retry.succeed();

    assertThat(List.of(first, retry, held.next()))
        .map(attempt -> attempt.job().scheduledFor())
        .containsExactly(ticks.get(0), ticks.get(0), ticks.get(1));
  }

  @OnEveryStore
  void aPauseLeavesItsTicksOutAndARemovalEndsThem() {
    work(NOTE, SUCCEED);
    Schedules elsewhere = sandbox.open().schedules();
    elsewhere.put(OFTEN);
    await().until(() -> !ticksOf("often").isEmpty());

    assertThat(elsewhere.pause("often")).isTrue();
    List<Instant> before = assertNoFurtherTicks();

    Instant resumed = Instant.now();
    assertThat(elsewhere.resume("often")).isTrue();
    await().until(() -> ticksOf("often").size() > before.size());
    assertThat(ticksOf("often").get(before.size())).isAfter(resumed);

    assertThat(elsewhere.remove("often")).isTrue();
    assertNoFurtherTicks();
    assertNoLeaks();
  }

  private List<Instant> assertNoFurtherTicks() {
    awaitCount(READY, 0);
    Instant since = Instant.now();
    holdsFor(TICK.multipliedBy(4), () -> assertThat(ticksOf("often")).allMatch(since::isAfter));
    return ticksOf("often");
  }

  private ScheduleStatus status(String name) {
    return jobs.schedules().find(name).orElseThrow();
  }

  /** A listing may meet a job twice if it moves meanwhile, so jobs are told apart by id. */
  private List<Instant> ticksOf(String schedule) {
    Map<String, Instant> byId = new HashMap<>();
    jobs.stream(JobQuery.all().limit(JobQuery.MAX_LIMIT))
        .filter(job -> schedule.equals(job.schedule()))
        .forEach(job -> byId.put(job.id(), job.scheduledFor()));
    return byId.values().stream().sorted().toList();
  }
}
