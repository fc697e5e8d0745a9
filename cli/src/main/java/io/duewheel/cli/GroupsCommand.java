package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.Scope;
import io.duewheel.cli.terminal.Table;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Bodies;
import io.duewheel.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "groups",
    description =
        "List the blocked groups, each with its blocker, or say whether a queue's groups keep their order.",
    footer = {"  duewheel groups", "  duewheel groups --queue exports --unordered"})
final class GroupsCommand extends Subcommand {
  @Option(names = "--queue", paramLabel = "NAME", description = "Default: every queue.")
  @Nullable String queue;

  @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: 50.")
  int limit = JobQuery.all().limit();

  @Option(
      names = "--unordered",
      description = "Let the queue's groups serve only for fairness and per-group limits.")
  boolean unordered;

  @Option(
      names = "--ordered",
      description = "Run each of the queue's groups one job at a time again, in order.")
  boolean ordered;

  GroupsCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    refuseIf(ordered && unordered, "give --ordered or --unordered, not both");
    refuseIf(limit < 1, "--limit must be at least 1");
    if (!ordered && !unordered) {
      list();
    } else if (queue != null) {
      declare(queue);
    } else {
      throw new IllegalArgumentException("--ordered and --unordered need --queue");
    }
    return SUCCESS;
  }

  private void declare(String name) {
    Scope scope = Scope.queue(name);
    try (Duewheel jobs = openOrCreate()) {
      jobs.controls().setGroupsOrdered(name, ordered);
      print(
          Bodies.groupOrder(name, ordered),
          "The groups of " + scope + " are " + (ordered ? "ordered." : "unordered."));
    }
  }

  private void list() {
    try (Duewheel jobs = openExisting()) {
      List<Job> found =
          jobs.groupBlockers().filter(job -> isWanted(job.queue())).limit(limit + 1L).toList();
      boolean more = found.size() > limit;
      List<Job> blockers = more ? found.subList(0, limit) : found;
      List<String> unorderedQueues =
          jobs.controls().unorderedQueues().stream().filter(this::isWanted).toList();
      print(Bodies.groups(blockers, more, unorderedQueues), table(blockers));
      if (!json) {
        unorderedQueues.forEach(name -> terminal.print("Unordered: queue " + name));
        if (more) {
          terminal.note("For more, raise --limit.");
        }
      }
    }
  }

  private boolean isWanted(String name) {
    return queue == null || queue.equals(name);
  }

  private static Table table(List<Job> blockers) {
    Table table = new Table().row("QUEUE", "GROUP", "BLOCKER", "TYPE", "STATE", "RUN AT", "ERROR");
    for (Job job : blockers) {
      table.row(
          job.queue(),
          requireNonNullElse(job.group(), "-"),
          job.id(),
          job.type(),
          Words.of(job.state()),
          Views.time(job.runAt()),
          Text.clip(Views.errorLine(job), 48));
    }
    return table;
  }
}
