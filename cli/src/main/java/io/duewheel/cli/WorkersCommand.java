package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.duewheel.Duewheel;
import io.duewheel.WorkerInfo;
import io.duewheel.cli.terminal.Table;
import io.duewheel.text.Bodies;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "workers",
    description = "List the live workers, with their load and the jobs that they take.",
    footer = "  duewheel workers --json")
final class WorkersCommand extends Subcommand {
  WorkersCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    try (Duewheel jobs = openExisting()) {
      List<WorkerInfo> workers = jobs.workers();
      Table table = new Table().row("NAME", "BUSY", "STARTED", "SEEN", "TAKES (QUEUE/TYPE)");
      for (WorkerInfo worker : workers) {
        table.row(
            worker.name(),
            worker.running() + "/" + worker.concurrency(),
            Views.time(worker.startedAt()),
            Views.time(worker.seenAt()),
            worker.handles().stream().map(WorkersCommand::pattern).collect(joining(", ")));
      }
      print(Bodies.workers(workers), table);
      return SUCCESS;
    }
  }

  private static String pattern(WorkerInfo.Handled handled) {
    return requireNonNullElse(handled.queue(), "*") + "/" + requireNonNullElse(handled.type(), "*");
  }
}
