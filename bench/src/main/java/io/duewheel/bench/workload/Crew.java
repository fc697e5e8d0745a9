package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.WallClock;
import java.time.Duration;
import java.util.List;

/** The processes of one system that take part in a run. */
record Crew(List<Agent> agents) implements AutoCloseable {
  private static final Duration LONGEST_STALL = Duration.ofSeconds(60);

  Agent first() {
    return agents.get(0);
  }

  void open(Database database, Setup setup) {
    agents.forEach(agent -> agent.open(database, setup));
  }

  void work(int jobs) {
    agents.forEach(agent -> agent.work(jobs));
  }

  /**
   * Waits until the store shows all jobs settled, disconnects, and checks what the handlers saw.
   */
  Finish finish(int jobs) {
    awaitHandlers(jobs);
    long deadline = stallDeadline();
    while (!first().isSettled()) {
      if (WallClock.micros() > deadline) {
        throw new RunFailure("the handlers ran, but the store still shows unfinished jobs");
      }
      WallClock.sleep(Duration.ofMillis(2));
    }
    long settledAt = WallClock.micros();
    disconnect();
    Finish finish = new Finish(settledAt, agents.stream().map(Agent::sightings).toList());
    finish.check(jobs);
    return finish;
  }

  void disconnect() {
    agents.forEach(Agent::disconnect);
  }

  @Override
  public void close() {
    agents.forEach(Agent::close);
  }

  private void awaitHandlers(int jobs) {
    // A lone worker answers the moment that it is done. Several have to be polled.
    Duration wait = Duration.ofMillis(agents.size() == 1 ? 1000 : 5);
    long deadline = stallDeadline();
    int ran = 0;
    while (ran < jobs) {
      int before = ran;
      ran = agents.stream().mapToInt(agent -> agent.await(wait)).sum();
      if (ran > before) {
        deadline = stallDeadline();
      } else if (WallClock.micros() > deadline) {
        throw new RunFailure("stalled after " + ran + " of " + jobs + " jobs");
      }
    }
  }

  private static long stallDeadline() {
    return WallClock.micros() + LONGEST_STALL.toNanos() / 1000;
  }
}
