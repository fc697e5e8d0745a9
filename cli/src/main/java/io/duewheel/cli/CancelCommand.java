package io.duewheel.cli;

import io.duewheel.Action;
import picocli.CommandLine.Command;

@Command(
    name = "cancel",
    description = "Cancel waiting or dead jobs, and tell running ones to stop.",
    footer = {
      "  duewheel cancel --type cancel-order --key 10086",
      "  duewheel cancel --queue mail --state scheduled --dry-run"
    })
final class CancelCommand extends ActionCommand {
  CancelCommand(Context context) {
    super(context, "cancel");
  }

  @Override
  Action action() {
    return Action.cancel();
  }
}
