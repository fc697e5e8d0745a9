package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duewheel.InputLimits;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

class StatedLimitsTest extends QueueTest {
  private static final String LARGEST = "x".repeat(InputLimits.PAYLOAD_BYTES - 2);

  @OnEveryStore
  void aJobAtEveryLimitRuns() {
    JobType<String> type = JobType.of("é".repeat(64), String.class).inQueue("😀".repeat(32));
    String key = "😀".repeat(128);
    enqueue(type.job(LARGEST).key(key));

    drain(type, job -> job.setResult(job.payload()));

    Job job = jobs.find(JobRef.key(type, key)).orElseThrow();
    assertThat(job)
        .extracting(Job::queue, Job::type, Job::key)
        .containsExactly(type.queue(), type.name(), key);
    assertThat(quoted(LARGEST).equals(job.result())).as("the result is whole").isTrue();
  }

  @OnEveryStore
  void aBatchLargerThanAServersPacketIsStoredAndRun() {
    enqueue(24, i -> NOTE.job(LARGEST));

    drain(NOTE, job -> job.setResult(job.payload().length()));

    assertThat(jobs.stream(JobQuery.all()).map(Job::result))
        .hasSize(24)
        .containsOnly(Json.parse(Integer.toString(LARGEST.length())));
  }

  @OnEveryStore
  void oneJobPastALimitIsRefusedWithTheLimitAndNothingIsStored() {
    JobType<Object> any = JobType.of("any", Object.class);
    assertRefused("1 MiB", () -> NOTE.job(LARGEST + "x"));
    assertRefused("200", () -> any.job(nested(201)));
    assertRefused("128", () -> JobType.of("é".repeat(65), String.class).job(""));
    assertRefused("128", () -> NOTE.inQueue("q".repeat(129)).job(""));
    assertRefused("512", () -> NOTE.job("").key("k".repeat(513)));
    assertRefused("9999", () -> NOTE.job("").runAt(InputLimits.LATEST_TIME.plusSeconds(1)));
    assertRefused("9999", () -> NOTE.job("").delay(Duration.ofDays(3_000_000)));
    assertRefused("between 0 and 9", () -> NOTE.job("").priority(10));

    assertThat(jobs.enqueue(any.job(nested(200))).created()).isTrue();
  }

  @OnEveryStore
  void aResultPastTheLimitFailsItsJobWithTheLimit() {
    String id = enqueue(NOTE.job("").maxAttempts(1));

    drain(NOTE, job -> job.setResult(LARGEST + "x"));

    assertThat(job(id).lastError()).contains("1 MiB");
  }

  private void assertRefused(String limit, Supplier<JobRequest> bad) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> enqueue(3000, i -> i < 2999 ? NOTE.job("") : bad.get()))
        .withMessageContaining(limit);
    assertThat(ids(JobQuery.all())).isEmpty();
  }

  private static Object nested(int depth) {
    return depth == 1 ? List.of() : List.of(nested(depth - 1));
  }
}
