package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Duewheel;
import io.duewheel.HandlerProvider;
import io.duewheel.JobState;
import io.duewheel.QueueStats;
import io.duewheel.Scope;
import io.duewheel.Worker;
import io.duewheel.WorkerBuilder;
import io.duewheel.cli.exec.ExecHandler;
import io.duewheel.cli.exec.ProcessTree;
import io.duewheel.text.Bodies;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "work",
    description = {
      "Run jobs as they fall due, with a shell command or Java handlers.",
      "SIGTERM and Ctrl-C let the running jobs end; a second Ctrl-C does not."
    },
    footer = {
      "  duewheel work --type cancel-order --exec 'php cancel.php'",
      "  duewheel work --queue mail --classpath 'app.jar:lib/*' --drain"
    })
final class WorkCommand extends Subcommand {
  @Option(
      names = "--exec",
      paramLabel = "COMMAND",
      description =
          "Run this in the shell for each job, with the payload on stdin. Exit 0 succeeds, 65 fails for good, and anything else retries.")
  @Nullable String exec;

  @Option(
      names = "--classpath",
      paramLabel = "JARS",
      description = "Jars or folders that offer an io.duewheel.HandlerProvider.")
  @Nullable String classpath;

  @Option(names = "--queue", paramLabel = "NAME", description = "Repeatable. Default: every queue.")
  List<String> queues = new ArrayList<>();

  @Option(names = "--type", paramLabel = "NAME", description = "Take only this type. Repeatable.")
  List<String> types = new ArrayList<>();

  @Option(names = "--all-types", description = "Give jobs of every type to --exec.")
  boolean allTypes;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many jobs run at once. Default: 16.")
  @Nullable Integer concurrency;

  @Option(
      names = "--lease",
      paramLabel = "DURATION",
      description = "How soon after a crash this worker's jobs run again. Default: 30s.")
  @Nullable Duration lease;

  @Option(
      names = "--shutdown-grace",
      paramLabel = "DURATION",
      description =
          "When stopping, hand back jobs that take longer than this. Default: wait for them.")
  @Nullable Duration shutdownGrace;

  @Option(
      names = "--drain",
      description = "Stop when no job is running, ready or due soon. Exit 1 if a job died.")
  boolean drain;

  @Option(
      names = "--horizon",
      paramLabel = "DURATION",
      description = "What --drain counts as soon. Default: 1m.")
  @Nullable Duration horizon;

  @Option(
      names = {"-v", "--verbose"},
      description = "Log every outcome, not only failures.")
  boolean verbose;

  private volatile boolean abandoned;

  WorkCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() throws IOException, ReflectiveOperationException {
    refuseIf(horizon != null && !drain, "--horizon goes with --drain");
    refuseIf(allTypes && !types.isEmpty(), "give --type or --all-types, not both");
    HandlerProvider handlers = handlers();
    try (Duewheel jobs = openOrCreate();
        WorkLog log = new WorkLog(terminal, verbose)) {
      WorkerBuilder builder = jobs.worker();
      handlers.register(jobs, builder);
      configure(builder);
      run(builder.onOutcome(log::add), jobs.info().url());
      if (drain) {
        reportRemaining(jobs, log);
      } else {
        print(log.body(), log.summary());
      }
      return abandoned || (drain && log.sawDeath()) ? FAILURE : SUCCESS;
    }
  }

  private HandlerProvider handlers() throws IOException {
    if (classpath != null && exec == null) {
      return HandlerJars.load(classpath)::register;
    }
    if (exec == null || classpath != null) {
      throw new IllegalArgumentException("give either --exec or --classpath");
    }
    // The shell would report success for every job.
    refuseIf(exec.isBlank(), "--exec is empty");
    refuseIf(!allTypes && types.isEmpty(), "--exec needs --type, or --all-types");
    ExecHandler handler = new ExecHandler(exec, terminal, !json);
    return (jobs, worker) -> {
      if (allTypes) {
        worker.handleAnyType(handler);
      }
      types.stream().distinct().forEach(type -> worker.handle(type, handler));
    };
  }

  private void configure(WorkerBuilder builder) {
    if (!queues.isEmpty()) {
      builder.onlyQueues(queues);
    }
    if (!types.isEmpty()) {
      builder.onlyTypes(types);
    }
    if (concurrency != null) {
      builder.concurrency(concurrency);
    }
    if (lease != null) {
      builder.lease(lease);
    }
    if (shutdownGrace != null) {
      builder.shutdownGrace(shutdownGrace);
    }
  }

  private void run(WorkerBuilder builder, String url) throws ReflectiveOperationException {
    StopSignals signals = new StopSignals(this::abandonJobs);
    try (Worker worker = builder.start()) {
      terminal.note("Worker " + worker.name() + " is taking jobs from " + url);
      signals.onFirst(
          () -> {
            terminal.note("Stopping once the running jobs end. Ctrl-C again stops them too.");
            worker.close();
          });
      if (drain) {
        worker.drain(requireNonNullElse(horizon, Duration.ofMinutes(1)));
      } else {
        worker.awaitShutdown();
      }
    }
  }

  private void abandonJobs() {
    abandoned = true;
    ProcessTree.endAll();
    Runtime.getRuntime().halt(FAILURE);
  }

  private void reportRemaining(Duewheel jobs, WorkLog log) {
    List<QueueStats> remaining =
        jobs.stats().stream().filter(queue -> serves(queue.name())).toList();
    List<Scope> pauses =
        jobs.controls().paused().stream().filter(scope -> serves(scope.queue())).toList();
    print(log.body().with("remaining", Bodies.stats(remaining, pauses)), log.summary());
    if (!json) {
      terminal.print(Views.stats(remaining));
      pauses.stream().map(Views::pause).forEach(terminal::print);
      if (remaining.stream()
          .anyMatch(queue -> queue.count(JobState.READY) + queue.count(JobState.BLOCKED) > 0)) {
        terminal.note("Ready or blocked jobs remain; duewheel why ID says what holds one back.");
      }
    }
  }

  private boolean serves(@Nullable String queue) {
    return queue == null || queues.isEmpty() || queues.contains(queue);
  }
}
