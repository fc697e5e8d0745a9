package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Scope;
import io.duewheel.text.Bodies;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "pause",
    description = "Stop workers from taking the jobs of a queue or a type. Running jobs finish.",
    footer = {"  duewheel pause --queue mail", "  duewheel pause --type send-sms"})
final class PauseCommand extends Subcommand {
  @Mixin final PauseOptions options = new PauseOptions();

  PauseCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    Scope scope = options.scope();
    try (Duewheel jobs = openOrCreate()) {
      jobs.controls().pause(scope);
      print(Bodies.pause(scope, true), "Paused " + scope + ".");
      return SUCCESS;
    }
  }
}
