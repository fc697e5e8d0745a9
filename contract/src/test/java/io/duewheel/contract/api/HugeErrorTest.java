package io.duewheel.contract.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.InputLimits;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.servers.Store;
import java.time.Duration;

class HugeErrorTest extends QueueTest {
  @Override
  protected Sandbox newSandbox(Store kind) {
    return Sandbox.onSharedServer(
        kind,
        switch (kind) {
          case POSTGRES -> "ENCODING 'LATIN1' TEMPLATE template0";
          case MARIADB, MYSQL -> "CHARACTER SET latin1";
          case SQLITE, REDIS -> "";
        });
  }

  @OnEveryStore
  void tenMegabytesOfEmojiAreCutToValidTextAndTheJobRetriesEvenOnLatin1() {
    JobType<String> type = JobType.of("😀", String.class).backoff(Backoff.fixed(Duration.ZERO));
    String id = enqueue(type.job("😀").key("😀"));

    // Each further letter moves the cut to another byte of an emoji.
    work(
        type,
        job -> {
          if (job.attempt() <= 4) {
            throw new IllegalStateException("x".repeat(job.attempt()) + "😀".repeat(2_500_000));
          }
        });

    Job job = awaitState(id, JobState.SUCCEEDED);
    assertThat(job).extracting(Job::type, Job::key, Job::attempt).containsExactly("😀", "😀", 5);
    assertThat(job.attempts().subList(0, 4))
        .map(Attempt::error)
        .allSatisfy(
            error -> {
              assertThat(error.getBytes(UTF_8).length)
                  .isBetween(InputLimits.ERROR_BYTES / 2, InputLimits.ERROR_BYTES);
              assertThat(error).contains("x😀😀").doesNotContain("\ufffd", "?");
              assertThat(UTF_8.newEncoder().canEncode(error)).isTrue();
            });
  }
}
