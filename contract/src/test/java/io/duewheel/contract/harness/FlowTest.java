package io.duewheel.contract.harness;

import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.Handler;
import io.duewheel.Job;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Scope;
import io.duewheel.Why;
import io.duewheel.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The base of tests of what holds jobs back: groups, limits, pauses and prerequisites. */
public abstract class FlowTest extends QueueTest {
  protected static final Scope QUEUE = Scope.queue(JobType.DEFAULT_QUEUE);
  protected static final Scope EACH_GROUP = Scope.eachGroupOf(JobType.DEFAULT_QUEUE);
  protected static final Backoff AT_ONCE = Backoff.fixed(Duration.ZERO);

  /** Starts three workers for notes and memos. */
  protected Crew crew(Handler<String> handler) {
    return new Crew(sandbox, jobs, 3, worker -> worker.handle(NOTE, handler).handle(MEMO, handler));
  }

  /** Runs a note in a process that then dies with it, and returns its attempt's payload. */
  protected String crashWhileRunning() {
    Mortal life = new Mortal();
    HeldJobs held = sandbox.heldJobs();
    life.open(sandbox).worker().name("crashed").lease(LEASE).handle(NOTE, held).start();
    String payload = held.next().job().payload();
    life.kill();
    return payload;
  }

  /** Starts a worker that reclaims soon, but whose own leases outlast any stall of the machine. */
  protected Worker survivor(Handler<String> handler) {
    return jobs.worker().lease(LEASE).handle(NOTE.lease(HOUR), handler).start();
  }

  /** Waits for so many more attempts, and checks that the crew starts no others. */
  protected List<HeldAttempt> exactly(int count, HeldJobs held, Crew crew) {
    List<HeldAttempt> attempts = Stream.generate(held::next).limit(count).toList();
    crew.catchUp();
    assertThat(held.unseen()).as("further attempts").isEmpty();
    return attempts;
  }

  /** Runs all due notes on one thread, and returns their payloads in the order they ran. */
  protected List<String> runAll() {
    Journal journal = new Journal();
    jobs.worker().concurrency(1).handle(NOTE, journal).start().drain(Duration.ZERO);
    return journal.started();
  }

  protected List<JobState> states(List<String> ids) {
    return ids.stream().map(id -> job(id).state()).toList();
  }

  protected Why why(String id) {
    return jobs.why(id).orElseThrow();
  }

  /** The payloads "0", "1" and so on. */
  protected static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  protected static JobRequest note(int number) {
    return NOTE.job(Integer.toString(number));
  }

  /**
   * Checks that the jobs each ran once, and no sooner than evenly spaced starts since a time would
   * have. A slow machine only makes starts later, so this holds under any load.
   */
  protected void assertPaced(List<String> ids, Instant since, Duration spacing) {
    List<Job> ended = ids.stream().map(id -> awaitState(id, SUCCEEDED)).toList();
    assertThat(ended).extracting(Job::attempt).containsOnly(1);
    List<Instant> starts =
        ended.stream().map(job -> job.attempts().get(0).startedAt()).sorted().toList();
    for (int i = 0; i < starts.size(); i++) {
      // A limit may save up 10 ms.
      assertThat(starts.get(i))
          .as("start %s", i)
          .isAfter(since.plus(spacing.multipliedBy(i)).minusMillis(10));
    }
  }

  protected void assertNoLeaks() {
    Leaks.assertNone(sandbox, jobs);
  }
}
