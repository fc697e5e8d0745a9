package io.duewheel.cli;

import io.duewheel.Action;
import io.duewheel.Due;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "reschedule",
    description = "Give waiting jobs a new due time.",
    footer = {
      "  duewheel reschedule --type cancel-order --key 10086 --delay 15m",
      "  duewheel reschedule --queue mail --state scheduled --at 2030-01-31T09:00Z"
    })
final class RescheduleCommand extends ActionCommand {
  @Mixin final DueOptions when = new DueOptions();

  RescheduleCommand(Context context) {
    super(context, "reschedule");
  }

  @Override
  Action action() {
    Due due = when.due(filter.zone);
    if (due == null) {
      throw new IllegalArgumentException("give the new time with --delay or --at");
    }
    return Action.reschedule(due);
  }
}
