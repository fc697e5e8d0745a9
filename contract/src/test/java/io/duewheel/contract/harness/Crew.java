package io.duewheel.contract.harness;

import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Waiting.await;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.JobType;
import io.duewheel.Worker;
import io.duewheel.WorkerBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Workers that each have an instance of their own, as if they were separate processes. */
public final class Crew implements AutoCloseable {
  private final Duewheel jobs;
  private final List<Worker> workers = new ArrayList<>();
  private final List<JobType<String>> probes = new ArrayList<>();

  public Crew(Sandbox sandbox, Duewheel jobs, int size, UnaryOperator<WorkerBuilder> describe) {
    this.jobs = jobs;
    for (int i = 0; i < size; i++) {
      JobType<String> probe =
          JobType.of(UUID.randomUUID().toString(), String.class).inQueue("probes");
      probes.add(probe);
      workers.add(describe.apply(sandbox.open().worker()).handle(probe, job -> {}).start());
    }
  }

  /**
   * Waits until each worker has run a job enqueued after this call began. It has then read the
   * latest rules, and looked at every older job. Each worker needs a free thread.
   */
  public void catchUp() {
    for (Enqueued probe :
        jobs.enqueueAll(probes.stream().map(type -> type.job("").priority(0)).toList())) {
      await()
          .alias("a worker to catch up")
          .until(() -> jobs.find(probe.id()).orElseThrow().state() == SUCCEEDED);
      jobs.delete(probe.id());
    }
  }

  @Override
  public void close() {
    workers.forEach(Worker::close);
  }
}
