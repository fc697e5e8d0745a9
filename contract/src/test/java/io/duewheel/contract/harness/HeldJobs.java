package io.duewheel.contract.harness;

import static io.duewheel.contract.harness.Waiting.await;

import io.duewheel.Handler;
import io.duewheel.RunningJob;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A handler that hands each attempt to the test, to end when it likes. */
public final class HeldJobs implements Handler<String> {
  private final List<HeldAttempt> all = new CopyOnWriteArrayList<>();
  private final Queue<HeldAttempt> unseen = new ConcurrentLinkedQueue<>();
  private volatile boolean released;

  @Override
  public void handle(RunningJob<String> job) {
    HeldAttempt attempt = new HeldAttempt(job);
    all.add(attempt);
    unseen.add(attempt);
    if (!released) {
      attempt.run();
    }
  }

  /** Waits for the next attempt to start. */
  public HeldAttempt next() {
    return await().alias("a handler to start").until(unseen::poll, Objects::nonNull);
  }

  /** The payloads of the attempts that have started and that {@link #next} has not yet given. */
  public List<String> unseen() {
    return unseen.stream().map(attempt -> attempt.job().payload()).toList();
  }

  /** The payload of every attempt so far, in order of start. */
  public List<String> started() {
    return all.stream().map(attempt -> attempt.job().payload()).toList();
  }

  /** Lets every attempt succeed, present and future. */
  public void releaseAll() {
    released = true;
    all.forEach(HeldAttempt::succeed);
  }
}
