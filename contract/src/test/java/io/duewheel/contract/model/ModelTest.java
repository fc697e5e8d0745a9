package io.duewheel.contract.model;

import static io.duewheel.contract.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Action;
import io.duewheel.Controls;
import io.duewheel.Due;
import io.duewheel.Enqueued;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.KeyTakenException;
import io.duewheel.Limit;
import io.duewheel.Outcome;
import io.duewheel.PermanentFailure;
import io.duewheel.Scope;
import io.duewheel.Snooze;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.Crew;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Applies random operations to a store and to the {@link Model}, and compares the two after each.
 * {@code -Dseed=N} and {@code -Dsteps=N} try other and longer sequences.
 */
class ModelTest extends FlowTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int STEPS = Integer.getInteger("steps", 400);

  private final Model model = new Model();
  private final Map<String, HeldAttempt> attempts = new HashMap<>();
  private final List<String> trail = new ArrayList<>();
  private Dice dice;
  private Crew crew;

  @OnEveryStore
  void randomOperationsAgreeWithTheModel() {
    Random random = new Random(SEED * 31 + sandbox.kind().id().hashCode());
    HeldJobs held = sandbox.heldJobs();
    // MEMO has no worker, so that there are ready jobs to act on as well.
    dice = new Dice(random, model, List.of(NOTE, NOTE, NOTE, MEMO));
    crew = new Crew(sandbox, jobs, 2, worker -> worker.concurrency(50).handle(NOTE, held));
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
            this::cancelByKey,
            this::changeARule);

    try {
      for (int step = 0; step < STEPS; step++) {
        dice.oneOf(operations).run();
        compare(held);
      }
      windDown(held);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("with seed " + SEED + ", after:\n" + String.join("\n", trail), e);
    }
  }

  private void compare(HeldJobs held) {
    model.cancelOrphans();
    while (!model.startable(NOTE).isEmpty()) {
      List<ModelJob> startable = model.startable(NOTE);
      HeldAttempt attempt = held.next();
      String id = attempt.job().id();
      trail.add("start " + id);
      assertThat(startable).map(job -> job.id).as("the jobs that may start").contains(id);
      startable.forEach(job -> job.running = job.id.equals(id));
      attempts.put(id, attempt);
    }
    eventually(
        () ->
            assertThat(jobs.stream(JobQuery.all().limit(JobQuery.MAX_LIMIT)).map(ModelJob.View::of))
                .containsExactlyInAnyOrderElementsOf(model.views()));
  }

  private void windDown(HeldJobs held) {
    jobs.controls().pause(QUEUE);
    held.releaseAll();
    crew.close();
    assertNoLeaks();
  }

  private void enqueueOne() {
    JobRequest request = dice.anyRequest();
    checkEnqueued(request, jobs.enqueue(request), List.of());
  }

  private void enqueueSeveral() {
    boolean graph = dice.random().nextInt(3) == 0;
    JobRequest first = dice.anyRequest();
    JobRequest second = graph ? dice.anyRequest().after(first) : dice.anyRequest();
    List<Enqueued> answers = jobs.enqueueAll(List.of(first, second));
    checkEnqueued(first, answers.get(0), List.of());
    checkEnqueued(second, answers.get(1), graph ? List.of(answers.get(0).id()) : List.of());
  }

  private void checkEnqueued(JobRequest request, Enqueued answer, List<String> afterInCall) {
    List<String> after = Stream.concat(afterInCall.stream(), request.afterIds().stream()).toList();
    trail.add(
        "enqueue %s key %s %s group %s after %s in %s: %s"
            .formatted(
                request.type(),
                request.key(),
                request.onConflict(),
                request.group(),
                after,
                request.due().delay(),
                answer));
    assertThat(answer).isEqualTo(model.enqueue(request, answer.id(), after));
  }

  private void changeARule() {
    Scope scope = dice.oneOf(List.of(QUEUE, Scope.type(NOTE)));
    Controls controls = jobs.controls();
    switch (dice.random().nextInt(7)) {
      case 0 -> {
        controls.pause(scope);
        model.paused.add(scope);
      }
      case 1, 2 -> {
        int most = 1 + dice.random().nextInt(3);
        controls.setLimit(Limit.concurrency(scope, most));
        model.concurrency.put(scope, most);
      }
      case 3 ->
          assertThat(controls.removeLimit(scope))
              .isEqualTo(model.concurrency.remove(scope) != null);
      default -> model.paused.removeIf(controls::resume);
    }
    trail.add("paused " + model.paused + ", limited " + model.concurrency);
    // A claim that was planned under the old rules may still land; none may after this.
    crew.catchUp();
  }

  private void endAnAttempt() {
    dice.anyJob(job -> job.running)
        .ifPresent(
            job -> {
              HeldAttempt attempt = attempts.remove(job.id);
              String ending = dice.oneOf(List.of("succeed", "fail", "fail", "die", "snooze"));
              trail.add(ending + " " + job.id);
              switch (ending) {
                case "succeed" -> {
                  attempt.succeed();
                  model.succeed(job);
                }
                case "snooze" -> {
                  Duration delay = dice.anyDelay();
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
    boolean unfinishedOnly = dice.random().nextBoolean();
    dice.anyJob(job -> !unfinishedOnly || job.end == null)
        .ifPresent(
            job -> {
              Duration delay = dice.anyDelay();
              switch (dice.random().nextInt(4)) {
                case 0 -> check(job, Action.cancel(), model.cancel(job));
                case 1 -> check(job, Action.delete(), model.delete(job));
                default ->
                    check(job, Action.reschedule(Due.after(delay)), model.reschedule(job, delay));
              }
            });
  }

  private void retry() {
    boolean deadOnly = dice.random().nextBoolean();
    dice.anyJob(job -> !deadOnly || job.end == JobState.DEAD)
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
    JobRequest named = dice.anyRequest().key(dice.anyKey());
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
}
