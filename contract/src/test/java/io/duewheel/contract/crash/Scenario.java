package io.duewheel.contract.crash;

import static io.duewheel.JobState.CANCELLED;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Controls;
import io.duewheel.Duewheel;
import io.duewheel.Handler;
import io.duewheel.IdSequence;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.RunningJob;
import io.duewheel.Schedule;
import io.duewheel.Scope;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.text.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Work that uses every feature, and that a second process may take over at any point. */
final class Scenario {
  private static final JobType<String> STEP =
      JobType.of("step", String.class).backoff(Backoff.fixed(Duration.ZERO));
  private static final JobType<String> BULK = STEP.inQueue("bulk");
  private static final JobType<String> TICK = JobType.of("tick", String.class).inQueue("ticks");
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final Duration SHORT_LEASE = Duration.ofSeconds(1);

  /** The jobs' payloads. A job's id is the one at its index here, so a resend is safe. */
  private static final List<String> NAMES =
      List.of(
          "a0",
          "a1",
          "a2",
          "u0",
          "u1",
          "u2",
          "root",
          "left",
          "right",
          "join",
          "unwanted",
          "orphan");

  private final IdSequence ids;
  private final Set<String> acknowledged = new HashSet<>();
  private final List<String> started = new ArrayList<>();
  private final Set<List<String>> joined = new HashSet<>();
  private Instant firstTick;

  Scenario(IdSequence ids) {
    this.ids = ids;
  }

  /** Starts a worker whose handlers, like those of a real process, do nothing after its death. */
  void work(Duewheel jobs, Mortal life, Duration jobLease) {
    Handler<String> handler = job -> run(job, life);
    jobs.worker()
        .concurrency(4)
        .lease(SHORT_LEASE)
        .handle(STEP.lease(jobLease), handler)
        .handle(BULK.lease(jobLease), handler)
        .handle(TICK.lease(jobLease), job -> {})
        .start();
  }

  /** Does all that a producer does, in a way that is safe to repeat. */
  void produce(Duewheel jobs) {
    assertThat(acknowledged)
        .allSatisfy(id -> assertThat(jobs.find(id)).as("an acknowledged job").isPresent());
    Controls controls = jobs.controls();
    controls.setLimit(new Limit(Scope.queue(STEP.queue()), Rate.parse("200/s"), 2));
    controls.setGroupsOrdered(BULK.queue(), false);
    controls.setLimit(new Limit(Scope.eachGroupOf(BULK.queue()), Rate.parse("200/s"), 1));
    Instant next =
        jobs.schedules()
            .put(Schedule.every("ticks", INTERVAL, TICK.job("")).missed(Schedule.Missed.ALL))
            .nextTick();
    firstTick = firstTick == null ? next : firstTick;
    enqueue(jobs, job(STEP, "a0").group("a"), job(STEP, "a1").group("a").key("k"));
    enqueue(
        jobs,
        job(BULK, "u0").group("u"),
        job(BULK, "u1").group("u").priority(6),
        job(BULK, "u2").group("u"));
    enqueue(
        jobs,
        job(STEP, "root"),
        job(STEP, "left").after(id("root")),
        job(BULK, "right").after(id("root")).group("u"),
        job(STEP, "join").after(id("left"), id("right")));
    enqueue(jobs, job(STEP, "unwanted").delay(Duration.ofHours(1)));
    enqueue(jobs, job(STEP, "orphan").group("a").after(id("unwanted")));
    enqueue(jobs, job(STEP, "a2").group("a").after(id("root")));
    jobs.cancel(id("unwanted"));
  }

  void awaitEnd(Duewheel jobs) {
    await().pollInterval(Duration.ofMillis(50)).until(() -> isDone(jobs));
  }

  private boolean isDone(Duewheel jobs) {
    return NAMES.stream().allMatch(name -> jobs.find(id(name)).orElseThrow().finishedAt() != null)
        && jobs.schedules().find("ticks").orElseThrow().lastTick() != null;
  }

  /** Ends the schedule, and checks that each job is stored once and has ended as it should. */
  void verify(Duewheel jobs) {
    jobs.schedules().pause("ticks");
    Instant lastTick = jobs.schedules().find("ticks").orElseThrow().lastTick();
    jobs.schedules().remove("ticks");
    // A listing may meet a job twice while it moves, so these wait until all are at rest.
    eventually(() -> verifyTicks(jobs.stream(JobQuery.all().type(TICK.name())).toList(), lastTick));
    eventually(() -> verifySteps(jobs.stream(JobQuery.all().type(STEP.name())).toList()));
    verifyOrder();
  }

  private void verifyTicks(List<Job> stored, Instant lastTick) {
    List<Instant> ticks = stored.stream().map(Job::scheduledFor).sorted().toList();
    assertThat(stored).isNotEmpty().extracting(Job::state).containsOnly(SUCCEEDED);
    assertThat(ticks.get(0)).isBeforeOrEqualTo(firstTick);
    assertThat(ticks)
        .isEqualTo(
            Stream.iterate(
                    ticks.get(0), tick -> !tick.isAfter(lastTick), tick -> tick.plus(INTERVAL))
                .toList());
  }

  private void verifySteps(List<Job> stored) {
    assertThat(stored)
        .map(Job::id)
        .containsExactlyInAnyOrderElementsOf(NAMES.stream().map(this::id).toList());
    for (Job job : stored) {
      boolean wanted = !List.of(id("unwanted"), id("orphan")).contains(job.id());
      assertThat(job.state()).as("%s", job).isEqualTo(wanted ? SUCCEEDED : CANCELLED);
      assertThat(job.attempts())
          .filteredOn(attempt -> attempt.error() == null)
          .hasSize(wanted ? 1 : 0);
    }
  }

  private synchronized void verifyOrder() {
    assertThat(started).hasSameElementsAs(NAMES.subList(0, NAMES.indexOf("unwanted")));
    for (String pair :
        List.of(
            "a0 a1", "a1 a2", "root a2", "root left", "root right", "left join", "right join")) {
      String[] names = pair.split(" ", 2);
      assertThat(started.lastIndexOf(names[0]))
          .as("%s in %s", pair, started)
          .isLessThan(started.indexOf(names[1]));
    }
    assertThat(joined).containsExactly(List.of("left", "right"));
  }

  private void run(RunningJob<String> job, Mortal life) {
    List<String> results = job.results(String.class).toList();
    synchronized (this) {
      if (!life.isDead()) {
        started.add(job.payload());
        if (job.payload().equals("join")) {
          joined.add(results);
        }
      }
    }
    if (job.payload().equals("a0") && job.attempt() == 1) {
      throw new TemporaryFailure("not yet");
    }
    job.setResult(job.payload());
  }

  private void enqueue(Duewheel jobs, JobRequest... requests) {
    jobs.enqueueAll(List.of(requests)).forEach(answer -> acknowledged.add(answer.id()));
  }

  private JobRequest job(JobType<String> type, String name) {
    return type.job(name).id(id(name));
  }

  private String id(String name) {
    return ids.get(NAMES.indexOf(name));
  }
}
