package io.duewheel.internal.worker;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Keeps suspects, the jobs that a crashed worker held, from dying for each other. They may share a
 * worker at first, so that one crash does not put slow jobs in single file. But one that has
 * crashed again, or is on its last attempt, runs with no other suspect until its verdict is stored.
 */
final class Quarantine {
  private final Consumer<HeldJob> admit;
  private final Queue<HeldJob> waitingToShare = new ArrayDeque<>();
  private final Queue<HeldJob> waitingToBeAlone = new ArrayDeque<>();
  private int admitted;
  private boolean oneIsAlone;

  Quarantine(Consumer<HeldJob> admit) {
    this.admit = admit;
  }

  static boolean isSuspect(HeldJob job) {
    return job.details.crashes() > 0;
  }

  synchronized void add(HeldJob job) {
    boolean alone = job.details.crashes() > 1 || job.attempt() >= job.maxAttempts();
    (alone ? waitingToBeAlone : waitingToShare).add(job);
    admitWaiting();
  }

  /** Called when the worker is done with a suspect that was admitted. */
  synchronized void leave() {
    admitted--;
    oneIsAlone = false;
    admitWaiting();
  }

  /** Lets all that wait go, for a worker that will start none of them. */
  synchronized void admitAll() {
    waitingToShare.addAll(waitingToBeAlone);
    waitingToBeAlone.clear();
    oneIsAlone = false;
    admitWaiting();
  }

  private void admitWaiting() {
    while (!oneIsAlone && !waitingToShare.isEmpty()) {
      admitted++;
      admit.accept(waitingToShare.remove());
    }
    if (admitted == 0 && !waitingToBeAlone.isEmpty()) {
      admitted++;
      oneIsAlone = true;
      admit.accept(waitingToBeAlone.remove());
    }
  }
}
