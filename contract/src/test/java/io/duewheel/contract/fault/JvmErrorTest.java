package io.duewheel.contract.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Handler;
import io.duewheel.JobState;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Tap;
import io.duewheel.store.Commit;
import java.util.concurrent.atomic.AtomicBoolean;

class JvmErrorTest extends QueueTest {
  @OnEveryStore
  void anOutcomeIsStoredAfterAnErrorInItsCommit() {
    AtomicBoolean thrown = new AtomicBoolean();
    Tap tap =
        (method, arguments, call) -> {
          if (method.equals("commit")
              && !((Commit) arguments.get(0)).removals().isEmpty()
              && !thrown.getAndSet(true)) {
            throw new OutOfMemoryError("for a moment");
          }
          return call.call();
        };
    tap.open(sandbox).worker().handle(NOTE, SUCCEED).start();

    assertThat(awaitState(enqueue(NOTE.job("")), JobState.SUCCEEDED).attempts()).hasSize(1);
    assertThat(thrown).isTrue();
  }

  @OnEveryStore
  void anExceptionThatCannotBePrintedFailsItsJobAndCostsNoThread() {
    Handler<String> handler =
        job -> {
          throw new Unprintable();
        };
    jobs.worker().concurrency(1).handle(NOTE, handler).handle(MEMO, SUCCEED).start();

    assertThat(awaitState(enqueue(NOTE.job("").maxAttempts(1)), JobState.DEAD).lastError())
        .isEqualTo(Unprintable.class.getName());
    awaitState(enqueue(MEMO.job("")), JobState.SUCCEEDED);
  }

  private static final class Unprintable extends Exception {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new NoClassDefFoundError("Formatter");
    }
  }
}
