package io.duewheel.contract.crash;

import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.Leaks;
import io.duewheel.contract.harness.Mortal;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.servers.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Kills a process at each of its writes in turn, and has another finish its work. The SQL servers
 * get a sample, which {@code -Dseed=N} varies and {@code -Dcrashes=N} enlarges.
 */
class CrashAtEveryCallTest extends SandboxTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int SAMPLE = Integer.getInteger("crashes", 12);

  private record Crash(int write, boolean landed) {}

  @OnEveryStore
  void aSecondProcessFinishesTheWorkOfOneThatDiesAtAnyWrite() throws Exception {
    int writes = survive(new Mortal());
    List<Crash> crashes = new ArrayList<>();
    for (int write = 1; write <= writes; write++) {
      crashes.addAll(List.of(new Crash(write, false), new Crash(write, true)));
    }
    Collections.shuffle(crashes, new Random(SEED * 31 + sandbox.kind().id().hashCode()));
    boolean cheap = sandbox.kind() == Store.SQLITE || sandbox.kind() == Store.REDIS;
    Queue<Crash> left =
        new ConcurrentLinkedQueue<>(
            crashes.stream().limit(cheap ? crashes.size() : SAMPLE).toList());
    assertThat(left).isNotEmpty();

    // Most of the time goes on waiting for a dead process's leases and permits to expire.
    together(
        cheap ? 20 : 6,
        thread -> {
          for (Crash crash = left.poll(); crash != null; crash = left.poll()) {
            try {
              survive(new Mortal(crash.write(), crash.landed()));
            } catch (AssertionError | RuntimeException e) {
              left.clear();
              throw new AssertionError("after " + crash, e);
            }
          }
          return thread;
        });
  }

  /**
   * Plays the scenario in a store of its own, and returns how many writes the first process made.
   */
  private int survive(Mortal life) throws Exception {
    try (Sandbox own = Sandbox.onSharedServer(sandbox.kind())) {
      Duewheel survivor = own.open();
      Scenario scenario = new Scenario(survivor.newIds());
      playUntilDeath(scenario, life.open(own), life);

      scenario.work(survivor, new Mortal(), HOUR);
      scenario.produce(survivor);

      scenario.awaitEnd(survivor);
      scenario.verify(survivor);
      Leaks.assertNone(own, survivor);
      return life.writes();
    }
  }

  private static void playUntilDeath(Scenario scenario, Duewheel doomed, Mortal life) {
    try {
      scenario.work(doomed, life, LEASE);
      scenario.produce(doomed);
      scenario.awaitEnd(doomed);
    } catch (StoreException e) {
      assertThat(life.isDead()).as("%s came of the crash", e).isTrue();
    } finally {
      life.kill();
    }
  }
}
