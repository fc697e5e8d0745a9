package io.duewheel.contract.fault;

import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.JobQuery;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.Worker;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** The connection breaks between a commit and its answer. SQLite has no connection to break. */
class LostReplyTest extends QueueTest {
  private CuttingProxy proxy;
  private Duewheel unlucky;

  @BeforeEach
  void connectThroughTheProxy() throws IOException {
    proxy = sandbox.closeLater(new CuttingProxy(sandbox.server().port()));
    unlucky = sandbox.closeLater(Duewheel.open(proxy.route(sandbox.url())));
  }

  @OnEveryStore(except = SQLITE)
  void anEnqueueStoresItsJobOnce() {
    assertEnqueuedOnce(MEMO.job(""), () -> {});
    assertEnqueuedOnce(NOTE.job("").key("k"), () -> {});
  }

  @OnEveryStore(except = SQLITE)
  void anEnqueueStoresNothingMoreWhenItsFirstCopyHasFinished() {
    assertEnqueuedOnce(MEMO.job(""), () -> drain(MEMO, SUCCEED));
    assertEnqueuedOnce(NOTE.job("").key("k"), () -> drain(NOTE, SUCCEED));

    assertThat(count(JobState.SUCCEEDED)).isEqualTo(2);
  }

  @OnEveryStore(except = SQLITE)
  void aBatchStoresNothingMoreWhenPartOfItHasFinished() {
    CompletableFuture<Void> cut =
        proxy.cutWhen(() -> count(JobState.READY) > 0, () -> drain(NOTE, SUCCEED));

    List<Enqueued> answers =
        unlucky.enqueueAll(
            IntStream.range(0, 40).mapToObj(i -> (i % 2 == 0 ? MEMO : NOTE).job("")).toList());

    assertThat(cut).succeedsWithin(Waiting.PATIENCE);
    assertThat(ids(JobQuery.all()))
        .containsExactlyInAnyOrderElementsOf(answers.stream().map(Enqueued::id).toList());
    assertThat(count(JobState.READY)).isEqualTo(20);
  }

  @OnEveryStore(except = SQLITE)
  void aReplacementIsNotRepeatedWhenTheReplacedJobHasFinished() {
    String id = enqueue(NOTE.job("old").key("k").delay(HOUR));
    CompletableFuture<Void> cut =
        proxy.cutWhen(() -> count(JobState.READY) > 0, () -> drain(NOTE, SUCCEED));

    Enqueued answer = unlucky.enqueue(NOTE.job("new").key("k").onConflict(OnConflict.REPLACE));

    assertThat(cut).succeedsWithin(Waiting.PATIENCE);
    assertThat(answer).isEqualTo(new Enqueued(id, false));
    assertThat(ids(JobQuery.all())).containsExactly(id);
  }

  @OnEveryStore(except = SQLITE)
  void aCancelStillAnswersCancelled() {
    String id = enqueue(NOTE.job("").key("k"));
    CompletableFuture<Void> cut =
        proxy.cutWhen(() -> job(id).state() == JobState.CANCELLED, () -> {});

    assertThat(unlucky.cancel(NOTE, "k")).isEqualTo(Outcome.CANCELLED);
    assertThat(cut).succeedsWithin(Waiting.PATIENCE);
  }

  @OnEveryStore(except = SQLITE)
  void aClaimLeavesNoJobStuckAndSpendsNoAttempt() {
    String id = enqueue(NOTE.job("").maxAttempts(1));
    CompletableFuture<Void> cut =
        proxy.cutWhen(() -> job(id).state() == JobState.RUNNING, () -> {});
    AtomicInteger runs = new AtomicInteger();

    unlucky.worker().lease(LEASE).handle(NOTE, job -> runs.incrementAndGet()).start();

    assertThat(cut).succeedsWithin(Waiting.PATIENCE);
    awaitState(id, JobState.SUCCEEDED);
    assertThat(runs).hasValue(1);
  }

  @OnEveryStore(except = SQLITE)
  void eachOutcomeIsRecordedOnce() {
    HeldJobs held = sandbox.heldJobs();
    Worker worker = unlucky.worker().handle(NOTE, held).start();
    String id = enqueue(NOTE.job("").backoff(Backoff.fixed(Duration.ZERO)));

    for (Consumer<HeldAttempt> ending :
        List.<Consumer<HeldAttempt>>of(HeldAttempt::fail, HeldAttempt::succeed)) {
      HeldAttempt attempt = held.next();
      CompletableFuture<Void> cut =
          proxy.cutWhen(() -> job(id).attempts().size() == attempt.job().attempt(), () -> {});
      ending.accept(attempt);
      assertThat(cut).succeedsWithin(Waiting.PATIENCE);
    }
    worker.close();

    assertThat(job(id).attempts()).map(Attempt::error).containsExactly("failed on request", null);
    assertThat(held.started()).hasSize(2);
  }

  private void assertEnqueuedOnce(JobRequest request, Runnable meanwhile) {
    JobQuery ofType = JobQuery.all().type(request.type().name());
    CompletableFuture<Void> cut = proxy.cutWhen(() -> !ids(ofType).isEmpty(), meanwhile);

    Enqueued answer = unlucky.enqueue(request);

    assertThat(cut).succeedsWithin(Waiting.PATIENCE);
    assertThat(answer.created()).isTrue();
    assertThat(ids(ofType)).containsExactly(answer.id());
  }
}
