package io.duewheel.cli;

import io.duewheel.Action;
import picocli.CommandLine.Command;

@Command(
    name = "retry",
    description = "Run dead jobs again, or end the wait for a retry.",
    footer = {
      "  duewheel retry --type send-email --key 10086",
      "  duewheel retry --state dead --error 'timed out' --since 2h --rate 50/s"
    })
final class RetryCommand extends ActionCommand {
  RetryCommand(Context context) {
    super(context, "retry");
  }

  @Override
  Action action() {
    return Action.retry();
  }
}
