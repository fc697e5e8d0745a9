package io.duewheel.contract.harness;

import io.duewheel.StoreException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** The life of a process as its store sees it: after its death, no call of its gets through. */
public final class Mortal implements Tap {
  /** A death before or after a read leaves the store just as one at a neighbouring write does. */
  private static final Set<String> WRITES = Set.of("commit", "claim", "renew");

  private static final Set<String> LOCAL =
      Set.of("roughTime", "defaultRetention", "watch", "close");

  private final int fatalWrite;
  private final boolean lands;
  private final AtomicInteger writes = new AtomicInteger();
  private volatile boolean dead;

  /** One that lives until it is killed. */
  public Mortal() {
    this(Integer.MAX_VALUE, false);
  }

  /** One that dies at the write with this number, from 1, before or after it has landed. */
  public Mortal(int fatalWrite, boolean lands) {
    this.fatalWrite = fatalWrite;
    this.lands = lands;
  }

  @Override
  public Object around(String method, List<Object> arguments, Callable<Object> call)
      throws Exception {
    if (LOCAL.contains(method)) {
      return call.call();
    }
    failIfDead();
    if (WRITES.contains(method) && writes.incrementAndGet() == fatalWrite) {
      kill();
      if (!lands) {
        failIfDead();
      }
    }
    Object answer = call.call();
    failIfDead();
    return answer;
  }

  public void kill() {
    dead = true;
  }

  public boolean isDead() {
    return dead;
  }

  public int writes() {
    return writes.get();
  }

  private void failIfDead() {
    if (dead) {
      // Not a temporary failure, so that the engine wastes no time on further tries.
      throw StoreException.refused("this process has died", null);
    }
  }
}
