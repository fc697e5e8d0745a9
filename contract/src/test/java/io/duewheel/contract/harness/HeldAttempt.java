package io.duewheel.contract.harness;

import static io.duewheel.contract.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.RunningJob;
import io.duewheel.TemporaryFailure;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A running handler that ends only when and how the test says, even if it is interrupted. */
public final class HeldAttempt {
  private final RunningJob<String> job;
  private final BlockingQueue<Runnable> ending = new LinkedBlockingQueue<>();
  private volatile boolean interrupted;

  HeldAttempt(RunningJob<String> job) {
    this.job = job;
  }

  public RunningJob<String> job() {
    return job;
  }

  public void succeed() {
    ending.add(() -> {});
  }

  public void fail() {
    endWith(new TemporaryFailure("failed on request"));
  }

  public void endWith(RuntimeException thrown) {
    ending.add(
        () -> {
          throw thrown;
        });
  }

  public void awaitInterrupt() {
    await().alias("an interrupt of " + job.id()).until(() -> interrupted);
    assertThat(job.shouldStop()).as("shouldStop after an interrupt").isTrue();
  }

  void run() {
    while (true) {
      try {
        ending.take().run();
        return;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
  }
}
