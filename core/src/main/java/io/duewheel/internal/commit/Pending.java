package io.duewheel.internal.commit;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A transition on its way into the store, and then its result or its failure. */
public final class Pending<R> {
  final Transition<R> transition;
  final Thread caller = Thread.currentThread();
  private @Nullable R result;
  private @Nullable RuntimeException failure;
  private volatile boolean done;

  public Pending(Transition<R> transition) {
    this.transition = transition;
  }

  void decide(Draft draft) {
    result = transition.apply(draft);
  }

  void succeed() {
    done = true;
  }

  void fail(RuntimeException failure) {
    if (!done) {
      this.failure = failure;
      done = true;
    }
  }

  boolean isDone() {
    return done;
  }

  public R result() {
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(result);
  }
}
