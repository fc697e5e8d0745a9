package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Body;
import picocli.CommandLine.Command;

@Command(
    name = "reclaim",
    description = "Take back expired leases now. Workers do this by themselves.",
    footer = "  duewheel reclaim --store redis://localhost")
final class ReclaimCommand extends Subcommand {
  ReclaimCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    try (Duewheel jobs = openExisting()) {
      int count = jobs.reclaim();
      print(new Body().with("reclaimed", count), "Reclaimed " + Text.jobs(count) + ".");
      return SUCCESS;
    }
  }
}
