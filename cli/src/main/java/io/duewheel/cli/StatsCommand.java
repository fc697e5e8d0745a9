package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.QueueStats;
import io.duewheel.Scope;
import io.duewheel.text.Bodies;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "stats",
    description = "Count each queue's jobs by state, and list the pauses. A + marks a lower bound.",
    footer = "  duewheel stats --store postgres://localhost/shop --json")
final class StatsCommand extends Subcommand {
  StatsCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    try (Duewheel jobs = openExisting()) {
      List<QueueStats> queues = jobs.stats();
      List<Scope> pauses = jobs.controls().paused();
      if (json) {
        terminal.print(Bodies.stats(queues, pauses));
      } else {
        terminal.print(Views.stats(queues));
        pauses.stream().map(Views::pause).forEach(terminal::print);
      }
      return SUCCESS;
    }
  }
}
