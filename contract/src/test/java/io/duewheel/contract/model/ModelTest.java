package io.duewheel.contract.model;

import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Action;
import io.duewheel.Backoff;
import io.duewheel.Due;
import io.duewheel.Enqueued;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.KeyTakenException;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.PermanentFailure;
import io.duewheel.Snooze;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/**
 * Applies random operations to a store and to the {@link Model}, and compares the two after each.
 * {@code -Dseed=N} and {@code -Dsteps=N} try other and longer sequences.
 */
class ModelTest extends QueueTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int STEPS = Integer.getInteger("steps", 400);

  private final Model model = new Model();
  private final Map<String, HeldAttempt> attempts = new HashMap<>();
  private final List<String> trail = new ArrayList<>();
  private Random random;

  @OnEveryStore
  void randomOperationsAgreeWithTheModel() {
    random = new Random(SEED * 31 + sandbox.kind().id().hashCode());
    HeldJobs held = sandbox.heldJobs();
    // MEMO has no worker, so that there are ready jobs to act on as well.
    jobs.worker().concurrency(100).handle(NOTE, held).start();
    List<Runnable> operations =
        List.of(
            this::enqueueOne,
            this::enqueueOne,
            this::enqueueSeveral,
            this::endAnAttempt,
            this::endAnAttempt,
            this::endAnAttempt,
            this::actById,
            this::actById,
            this::retry,
            this::cancelByKey);

    try {
      for (int step = 0; step < STEPS; step++) {
        oneOf(operations).run();
        compare(held);
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("with seed " + SEED + ", after:\n" + String.join("\n", trail), e);
    }
  }

  private void compare(HeldJobs held) {
    List<String> expected = model.start(NOTE);
    for (int i = 0; i < expected.size(); i++) {
      HeldAttempt attempt = held.next();
      assertThat(attempt.job().id()).isIn(expected);
      assertThat(attempts.put(attempt.job().id(), attempt)).as("an attempt under way").isNull();
    }
    eventually(
        () ->
            assertThat(jobs.stream(JobQuery.all().limit(JobQuery.MAX_LIMIT)).map(ModelJob.View::of))
                .containsExactlyInAnyOrderElementsOf(model.views()));
  }

  private void enqueueOne() {
    JobRequest request = anyRequest();
    checkEnqueued(request, jobs.enqueue(request));
  }

  private void enqueueSeveral() {
    List<JobRequest> requests = List.of(anyRequest(), anyRequest());
    List<Enqueued> answers = jobs.enqueueAll(requests);
    for (int i = 0; i < requests.size(); i++) {
      checkEnqueued(requests.get(i), answers.get(i));
    }
  }

  private void checkEnqueued(JobRequest request, Enqueued answer) {
    trail.add(
        "enqueue %s key %s %s in %s: %s"
            .formatted(
                request.type(),
                request.key(),
                request.onConflict(),
                request.due().delay(),
                answer));
    assertThat(answer).isEqualTo(model.enqueue(request, answer.id()));
  }

  private void endAnAttempt() {
    anyJob(job -> job.running)
        .ifPresent(
            job -> {
              HeldAttempt attempt = attempts.remove(job.id);
              String ending = oneOf(List.of("succeed", "fail", "fail", "die", "snooze"));
              trail.add(ending + " " + job.id);
              switch (ending) {
                case "succeed" -> {
                  attempt.succeed();
                  model.succeed(job);
                }
                case "snooze" -> {
                  Duration delay = anyDelay();
                  attempt.endWith(new Snooze(delay));
                  model.waitFor(job, delay);
                }
                default -> {
                  boolean permanent = ending.equals("die");
                  attempt.endWith(permanent ? new PermanentFailure("") : new TemporaryFailure(""));
                  model.fail(job, permanent);
                }
              }
            });
  }

  private void actById() {
    boolean unfinishedOnly = random.nextBoolean();
    anyJob(job -> !unfinishedOnly || job.end == null)
        .ifPresent(
            job -> {
              Duration delay = anyDelay();
              switch (random.nextInt(4)) {
                case 0 -> check(job, Action.cancel(), model.cancel(job));
                case 1 -> check(job, Action.delete(), model.delete(job));
                default ->
                    check(job, Action.reschedule(Due.after(delay)), model.reschedule(job, delay));
              }
            });
  }

  private void retry() {
    boolean deadOnly = random.nextBoolean();
    anyJob(job -> !deadOnly || job.end == JobState.DEAD)
        .ifPresent(
            job ->
                model
                    .obstacleToRetry(job)
                    .ifPresentOrElse(
                        holder -> {
                          trail.add("refuse to retry " + job.id);
                          assertThatExceptionOfType(KeyTakenException.class)
                              .isThrownBy(() -> jobs.retry(job.id))
                              .withMessageContaining(holder.id);
                        },
                        () -> check(job, Action.retry(), model.retry(job))));
  }

  private void cancelByKey() {
    JobRequest named = anyRequest().key(anyKey());
    trail.add("cancel " + named.type() + " key " + named.key());
    Outcome outcome = jobs.cancel(named.type(), named.key());
    assertThat(outcome)
        .isIn(
            model
                .cancelKeyOf(named)
                .map(List::of)
                .orElse(List.of(Outcome.FINISHED, Outcome.ABSENT)));
  }

  private void check(ModelJob job, Action action, Outcome expected) {
    trail.add(action + " " + job.id);
    assertThat(jobs.act(JobRef.id(job.id), action)).isEqualTo(expected);
  }

  private JobRequest anyRequest() {
    JobRequest request =
        oneOf(List.of(NOTE, NOTE, NOTE, MEMO))
            .job("payload " + random.nextInt(1000))
            .delay(anyDelay())
            .priority(4 + random.nextInt(2))
            .maxAttempts(1 + random.nextInt(3))
            .backoff(Backoff.fixed(anyDelay()))
            .onConflict(oneOf(List.of(OnConflict.values())));
    return random.nextInt(5) == 0 ? request : request.key(anyKey());
  }

  private String anyKey() {
    return "k" + random.nextInt(4);
  }

  private Duration anyDelay() {
    return random.nextInt(3) == 0 ? HOUR : Duration.ZERO;
  }

  private Optional<ModelJob> anyJob(Predicate<ModelJob> wanted) {
    List<ModelJob> candidates = model.jobs().stream().filter(wanted).toList();
    return candidates.isEmpty() ? Optional.empty() : Optional.of(oneOf(candidates));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
