package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.Handler;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

class OrderTest extends QueueTest {
  @OnEveryStore
  void higherPrioritiesRunFirst() {
    List<Integer> priorities = List.of(3, 9, 0, 5, 7, 1, 8, 2, 6, 4);
    enqueue(10, i -> eitherType(i).job("p" + priorities.get(i)).priority(priorities.get(i)));

    assertThat(runOneAtATime())
        .containsExactly("p9", "p8", "p7", "p6", "p5", "p4", "p3", "p2", "p1", "p0");
  }

  @OnEveryStore
  void withinAPriorityTheEarlierDueTimeRunsFirst() {
    enqueue(
        20,
        i -> eitherType(i).job(Integer.toString(19 - i)).delay(Duration.ofMillis(20L * (20 - i))));
    awaitCount(JobState.READY, 20);

    assertThat(runOneAtATime()).isEqualTo(numbers(20));
  }

  @OnEveryStore
  void jobsOfOneBatchRunInEnqueueOrder() {
    enqueue(600, i -> eitherType(i).job(Integer.toString(i)));

    assertThat(runOneAtATime()).isEqualTo(numbers(600));
  }

  @OnEveryStore
  void jobsWithOneDueTimeRunInEnqueueOrderWhicheverInstanceEnqueuedThem() {
    List<Duewheel> producers = List.of(jobs, sandbox.open());
    List<String> ids = new ArrayList<>();
    Instant time = Instant.now().plusSeconds(2);
    for (int i = 0; i < 20; i++) {
      ids.add(
          producers.get(i % 2).enqueue(eitherType(i).job(Integer.toString(i)).runAt(time)).id());
    }
    awaitCount(JobState.READY, ids.size());

    assertThat(runOneAtATime()).isEqualTo(numbers(20));
  }

  @OnEveryStore
  void aBulkyJobKeepsItsPlace() {
    List<String> payloads =
        List.of("first", "x".repeat(100_000), "third", "y".repeat(100_000), "fifth");
    enqueue(payloads.size(), i -> NOTE.job(payloads.get(i)));

    assertThat(runOneAtATime()).map(payloads::indexOf).containsExactly(0, 1, 2, 3, 4);
  }

  @OnEveryStore
  void aHigherPriorityThatIsNotDueHoldsNothingUp() {
    enqueue(NOTE.job("later").priority(9).delay(HOUR));
    enqueue(NOTE.job("now").priority(0));

    assertThat(runOneAtATime()).containsExactly("now");
  }

  private static JobType<String> eitherType(int index) {
    return index % 3 == 0 ? MEMO : NOTE;
  }

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  private List<String> runOneAtATime() {
    List<String> order = Collections.synchronizedList(new ArrayList<>());
    Handler<String> record = job -> order.add(job.payload());
    jobs.worker()
        .concurrency(1)
        .handle(NOTE, record)
        .handle(MEMO, record)
        .start()
        .drain(Duration.ZERO);
    return order;
  }
}
