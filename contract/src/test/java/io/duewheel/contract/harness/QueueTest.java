package io.duewheel.contract.harness;

import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Handler;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.PermanentFailure;
import io.duewheel.Worker;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that start from an open, empty store. */
public abstract class QueueTest extends SandboxTest {
  protected static final Handler<String> SUCCEED = job -> {};
  protected static final Handler<String> DIE =
      job -> {
        throw new PermanentFailure("hopeless");
      };

  protected Duewheel jobs;

  @BeforeEach
  final void openStore() {
    jobs = sandbox.open();
  }

  protected String enqueue(JobRequest request) {
    return jobs.enqueue(request).id();
  }

  protected List<String> enqueue(int count, IntFunction<JobRequest> request) {
    return jobs.enqueueAll(IntStream.range(0, count).mapToObj(request).toList()).stream()
        .map(Enqueued::id)
        .toList();
  }

  protected Job job(String id) {
    return jobs.find(id).orElseThrow(() -> new AssertionError("there is no job " + id));
  }

  protected List<String> ids(JobQuery query) {
    return jobs.stream(query).map(Job::id).toList();
  }

  protected static JobQuery inState(JobState state) {
    return JobQuery.all().state(state).limit(JobQuery.MAX_LIMIT);
  }

  protected long count(JobState state) {
    return jobs.stats().stream().mapToLong(queue -> queue.count(state)).sum();
  }

  protected Job awaitState(String id, JobState state) {
    return await().until(() -> job(id), job -> job.state() == state);
  }

  protected void awaitCount(JobState state, long expected) {
    await()
        .pollInterval(Duration.ofMillis(100))
        .untilAsserted(() -> assertThat(count(state)).as("%s jobs", state).isEqualTo(expected));
  }

  protected <P> Worker work(JobType<P> type, Handler<P> handler) {
    return jobs.worker().handle(type, handler).start();
  }

  /** Starts a worker whose attempts at this type last until the test ends them. */
  protected HeldJobs hold(JobType<String> type) {
    HeldJobs held = sandbox.heldJobs();
    work(type, held);
    return held;
  }

  /** Runs all due jobs of a type, and leaves no worker behind. */
  protected <P> void drain(JobType<P> type, Handler<P> handler) {
    work(type, handler).drain(Duration.ZERO);
  }

  /** Enqueues a job and takes it to a state. Other due jobs of its type may go the same way. */
  protected String jobIn(JobState state, JobRequest request) {
    JobType<String> type =
        JobType.of(request.type().name(), String.class).inQueue(request.type().queue());
    String id = enqueue(state == JobState.SCHEDULED ? request.delay(HOUR) : request);
    switch (state) {
      case RUNNING -> hold(type).next();
      case SUCCEEDED -> drain(type, SUCCEED);
      case DEAD -> drain(type, DIE);
      case CANCELLED -> jobs.cancel(id);
      case READY, SCHEDULED, BLOCKED -> {}
    }
    assertThat(job(id).state()).isEqualTo(state);
    return id;
  }

  /** The JSON form of a text that needs no escapes. */
  protected static Json quoted(String text) {
    return Json.parse('"' + text + '"');
  }
}
