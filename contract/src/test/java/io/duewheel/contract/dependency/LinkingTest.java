package io.duewheel.contract.dependency;

import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobRequest;
import io.duewheel.Retention;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Tap;
import io.duewheel.internal.commit.Draft;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Retention must not drop a prerequisite before it is tied to its dependent. */
class LinkingTest extends FlowTest {
  private static final Retention NONE = Retention.of(Duration.ZERO);

  @OnEveryStore
  void withNoRetentionACrashWhileManyPrerequisitesAreLinkedLosesNone() {
    jobs.setRetention(NONE);
    List<String> many = enqueue(Draft.ALLOWANCE + 10, i -> note(i));
    String join = enqueueAndCrash(many);

    drain(NOTE, SUCCEED);

    assertThat(jobs.find(join).map(Job::state)).contains(READY);
    assertThat(count(SUCCEEDED)).isEqualTo(many.size());
  }

  @OnEveryStore
  void retentionWaitsForTheLinksThatACrashLeftUndone() {
    List<String> many = enqueue(Draft.ALLOWANCE + 10, i -> note(i));
    drain(NOTE, SUCCEED);
    String join = enqueueAndCrash(many);
    jobs.setRetention(Retention.of(Duration.ofMillis(1)));

    drain(NOTE, SUCCEED);

    assertThat(jobs.find(join).map(Job::state)).contains(READY);
    assertThat(count(SUCCEEDED)).isEqualTo(many.size());
  }

  @OnEveryStore
  void aGraphCannotWaitForADroppedJobThatStillKeepsItsKey() {
    jobs.setRetention(NONE);
    JobRequest keyed = note(0).key("k").keepKeyFor(HOUR);
    String keeper = enqueue(keyed);
    drain(NOTE, SUCCEED);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs.enqueueAll(List.of(keyed, note(1).after(keyed))))
        .withMessageContaining(keeper + " is not a job");
  }

  @OnEveryStore
  void aPrerequisiteThatIsDroppedDuringTheEnqueueIsRefusedLikeAnUnknownOne() {
    jobs.setRetention(NONE);
    String prerequisite = enqueue(note(0));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> overtakenByAWorker().enqueue(MEMO.job("1").after(prerequisite)))
        .withMessageContaining(prerequisite + " is not a job");
  }

  @OnEveryStore
  void aKeysHolderThatIsDroppedDuringTheEnqueueOfAGraphGivesWayToANewJob() {
    jobs.setRetention(NONE);
    enqueue(note(0).key("k"));
    JobRequest keyed = note(1).key("k");

    List<Enqueued> answers = overtakenByAWorker().enqueueAll(List.of(keyed, note(2).after(keyed)));

    assertThat(answers).allMatch(Enqueued::created);
    assertThat(runAll()).containsExactly("1", "2");
  }

  /** Enqueues a dependent from a process that dies after its first commit. */
  private String enqueueAndCrash(List<String> prerequisites) {
    JobRequest dependent = MEMO.job("join").after(prerequisites.toArray(String[]::new));
    return new Mortal(2, false).open(sandbox).enqueue(dependent).id();
  }

  /** An instance that, after its first read, finds that all notes have run. */
  private Duewheel overtakenByAWorker() {
    AtomicBoolean overtaken = new AtomicBoolean();
    Tap tap =
        (method, arguments, call) -> {
          Object answer = call.call();
          if (method.equals("read") && !overtaken.getAndSet(true)) {
            drain(NOTE, SUCCEED);
          }
          return answer;
        };
    return tap.open(sandbox);
  }
}
