package io.duewheel.cli;

import io.duewheel.Action;
import picocli.CommandLine.Command;

@Command(
    name = "delete",
    description = "Cancel jobs and remove them with their history.",
    footer = {
      "  duewheel delete --type send-email --key 10086",
      "  duewheel delete --state dead --queue mail --yes"
    })
final class DeleteCommand extends ActionCommand {
  DeleteCommand(Context context) {
    super(context, "delete");
  }

  @Override
  Action action() {
    return Action.delete();
  }
}
