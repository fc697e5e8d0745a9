package io.duewheel.contract.crash;

import io.duewheel.Duewheel;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.Leaks;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.contract.harness.Tap;
import java.util.concurrent.atomic.AtomicInteger;

class RepeatedCommitTest extends SandboxTest {
  @OnEveryStore
  void everyFeatureKnowsItsOwnCommitsWhenHalfOfTheirRepliesAreLost() {
    AtomicInteger commits = new AtomicInteger();
    Tap losingReplies =
        (method, arguments, call) -> {
          Object answer = call.call();
          if (method.equals("commit") && commits.incrementAndGet() % 2 == 0) {
            throw StoreException.unavailable("the reply was lost", null);
          }
          return answer;
        };
    Duewheel jobs = losingReplies.open(sandbox);
    Scenario scenario = new Scenario(jobs.newIds());

    scenario.work(jobs, new Mortal(), HOUR);
    scenario.produce(jobs);

    scenario.awaitEnd(jobs);
    scenario.verify(jobs);
    Leaks.assertNone(sandbox, jobs);
  }
}
