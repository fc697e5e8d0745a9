package io.duewheel.contract.dependency;

import static io.duewheel.JobState.CANCELLED;
import static io.duewheel.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duewheel.Enqueued;
import io.duewheel.Handler;
import io.duewheel.IdSequence;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.Leaks;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.internal.commit.Draft;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.Stream;

class GraphTest extends FlowTest {
  /** More than one commit may link, release or let go, and no whole number of pages. */
  private static final int MANY = 2 * Draft.ALLOWANCE + 57;

  private static final Handler<String> ECHO = job -> job.setResult(job.payload());

  private final Queue<List<String>> resultsSeen = new ConcurrentLinkedQueue<>();

  @OnEveryStore
  void aGraphGivenInAnyOrderRunsInOrderAndPassesResultsOn() {
    String stored = enqueue(NOTE.job("stored"));
    JobRequest root = NOTE.job("root");
    JobRequest left = NOTE.job("left").after(root);
    JobRequest right = NOTE.job("right").after(root);
    JobRequest join = MEMO.job("join").after(stored).after(right, left);

    List<Enqueued> answers = jobs.enqueueAll(List.of(join, left, right, root));

    assertThat(answers)
        .map(answer -> job(answer.id()).payload())
        .isEqualTo(Stream.of("join", "left", "right", "root").map(GraphTest::quoted).toList());
    runWithResults(5);
    assertThat(resultsSeen).containsExactly(List.of("right", "left", "stored"));
  }

  @OnEveryStore
  void aGraphMayHaveKeysThatAreTakenAndGroups() {
    String holder = enqueue(NOTE.job("holder").key("taken").group("g"));
    JobRequest kept = NOTE.job("never stored").key("taken");
    JobRequest first = NOTE.job("first").key("free").group("g").after(kept);
    JobRequest twin = NOTE.job("never stored").key("free");
    JobRequest second = NOTE.job("second").group("g").after(first);
    JobRequest last = NOTE.job("last").group("g").after(twin, second);

    List<Enqueued> answers = jobs.enqueueAll(List.of(second, first, kept, twin, last));

    assertThat(answers).map(Enqueued::created).containsExactly(true, true, false, false, true);
    assertThat(job(answers.get(1).id()).after()).containsExactly(holder);
    assertThat(runAll()).containsExactly("holder", "first", "second", "last");
    assertNoLeaks();
  }

  @OnEveryStore
  void aGraphWithChosenIdsMayBeSentAgain() {
    IdSequence ids = jobs.newIds();
    IntFunction<JobRequest> link =
        i -> (i == 0 ? note(i) : note(i).after(ids.get(i - 1))).id(ids.get(i));

    assertThat(enqueue(3, link)).isEqualTo(enqueue(3, link));

    assertThat(runAll()).isEqualTo(numbers(3));
    assertNoLeaks();
  }

  @OnEveryStore
  void anUnknownPrerequisiteOrACycleIsRefusedWithNothingStored() throws SQLException {
    IdSequence ids = jobs.newIds();
    JobRequest fine = note(0).key("k").group("g");

    assertRefused(ids.get(0) + " is not a job", fine, note(1).after(ids.get(0)));
    assertRefused("nonsense is not a job", fine, note(1).after(fine).after("nonsense"));
    assertRefused("same enqueueAll", fine, note(1).after(note(2)));
    assertRefused("cycle", fine, note(1).id(ids.get(1)).after(ids.get(1)));
    assertRefused(
        "cycle",
        fine,
        note(1).id(ids.get(1)).after(ids.get(2)),
        note(2).id(ids.get(2)).after(ids.get(1)));

    assertThat(ids(JobQuery.all())).isEmpty();
    assertThat(Leaks.recordNames(sandbox)).isEmpty();
  }

  @OnEveryStore
  void aWideGraphFansOutAndInAgain() {
    JobRequest root = NOTE.job("root");
    List<JobRequest> middle =
        numbers(MANY).stream().map(number -> NOTE.job(number).after(root)).toList();
    JobRequest join = MEMO.job("join").after(middle);

    jobs.enqueueAll(Stream.concat(Stream.of(root, join), middle.stream()).toList());

    runWithResults(MANY + 2);
    assertThat(resultsSeen).containsExactly(numbers(MANY));
  }

  @OnEveryStore
  void aJobMayWaitForManyStoredJobsThatEndWhileItIsLinked() {
    List<String> many = enqueue(MANY, i -> note(i));
    work(NOTE, ECHO);

    String join = enqueue(MEMO.job("join").after(many.toArray(String[]::new)));

    assertThat(job(join).after()).isEqualTo(many.subList(0, 100));
    runWithResults(MANY + 1);
    assertThat(resultsSeen).containsExactly(numbers(MANY));
  }

  @OnEveryStore
  void aCancelReachesManyDependents() {
    String root = enqueue(NOTE.job("root"));
    List<String> many = enqueue(MANY, i -> note(i).after(root));
    enqueue(MEMO.job("join").after(many.toArray(String[]::new)));

    jobs.cancel(root);

    assertThat(count(CANCELLED)).isEqualTo(MANY + 2);
    assertNoLeaks();
  }

  /** Notes give their payload as their result, and memos read those of their prerequisites. */
  private void runWithResults(int total) {
    new Crew(
        sandbox,
        jobs,
        2,
        worker ->
            worker
                .handle(NOTE, ECHO)
                .handle(MEMO, job -> resultsSeen.add(job.results(String.class).toList())));
    awaitCount(SUCCEEDED, total);
    assertNoLeaks();
  }

  private void assertRefused(String message, JobRequest... requests) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs.enqueueAll(List.of(requests)))
        .withMessageContaining(message);
  }
}
