package io.duewheel.contract.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.JobType;
import io.duewheel.Limit;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Tap;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

class StalledFillTest extends FlowTest {
  @OnEveryStore
  void aProcessThatStallsWhileFillingAPlaceStrandsNoJobOfALaterLine() {
    Limit limit = Limit.concurrency(EACH_GROUP, 1);
    jobs.controls().setGroupsOrdered(JobType.DEFAULT_QUEUE, false);
    jobs.controls().setLimit(limit);
    List<String> early = enqueue(2, i -> note(i).group("g"));
    AtomicBoolean stalled = new AtomicBoolean();
    Tap stallAtTheLine =
        (method, arguments, call) -> {
          if (!arguments.toString().contains("line+places") || stalled.getAndSet(true)) {
            return call.call();
          }
          // The line that it has read empties, and a new one comes to look just the same.
          jobs.controls().setLimit(limit);
          jobs.cancel(early.get(1));
          Object emptySpot = call.call();
          List<String> late = enqueue(2, i -> note(2 + i).group("g"));
          new Mortal(2, false).open(sandbox).cancel(late.get(0));
          return emptySpot;
        };

    stallAtTheLine.open(sandbox).cancel(early.get(0));

    assertThat(stalled).isTrue();
    assertThat(runAll()).containsExactly("3");
  }
}
