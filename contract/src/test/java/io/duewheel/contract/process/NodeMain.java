package io.duewheel.contract.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.Duewheel;
import io.duewheel.JobType;
import io.duewheel.PermanentFailure;
import io.duewheel.RunningJob;
import io.duewheel.Worker;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;

/** The program of a {@link Node}: it obeys lines on stdin, and reports events on stdout. */
final class NodeMain {
  /** Succeeds at once. */
  static final JobType<String> QUICK = JobType.of("quick", String.class);

  /** Runs until it is released or interrupted, and then does what its payload says. */
  static final JobType<String> HELD = JobType.of("held", String.class);

  /** Halts the JVM. */
  static final JobType<String> FATAL = JobType.of("fatal", String.class);

  private final CountDownLatch release = new CountDownLatch(1);
  private Duewheel jobs;

  private NodeMain() {}

  public static void main(String[] args) {
    NodeMain node = new NodeMain();
    try (BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      report("clock", Instant.now());
      for (String line; (line = commands.readLine()) != null; ) {
        node.obey(line.split(" ", -1));
      }
    } catch (IOException | RuntimeException e) {
      report("failed", e);
    } finally {
      // Input also ends when the test's JVM is killed, so no node outlives it.
      Runtime.getRuntime().halt(1);
    }
  }

  static void report(String event, Object detail) {
    System.out.println(event + " " + detail);
  }

  private void obey(String[] words) {
    switch (words[0]) {
      case "open" -> jobs = Duewheel.open(words[1]);
      case "open-and-stall" -> jobs = Duewheel.open(StallingMigration.dataSource(words[1]));
      case "work" -> work(Duration.parse(words[1]));
      case "enqueue" ->
          report("enqueued", jobs.enqueue(QUICK.job("").delay(Duration.parse(words[1]))).id());
      case "release" -> release.countDown();
      default -> throw new IllegalArgumentException("unknown command " + words[0]);
    }
  }

  private void work(Duration lease) {
    Worker worker =
        jobs.worker()
            .lease(lease)
            .name("node")
            .handle(QUICK, job -> report("started", job.id()))
            .handle(HELD, this::hold)
            .handle(
                FATAL,
                job -> {
                  report("halting", job.id());
                  Runtime.getRuntime().halt(1);
                })
            .start();
    new Thread(worker::awaitShutdown).start();
    report("working", worker.name());
  }

  private void hold(RunningJob<String> job) {
    report("started", job.id());
    try {
      release.await();
    } catch (InterruptedException e) {
      report("interrupted", job.id());
    }
    switch (job.payload()) {
      case "fail" -> throw new PermanentFailure("failed on request");
      case "enqueue" -> report("enqueued", jobs.enqueue(QUICK.job("")).id());
      case "exit" -> Runtime.getRuntime().exit(3);
      default -> job.setResult("from the node");
    }
  }
}
