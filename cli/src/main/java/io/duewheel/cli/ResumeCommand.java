package io.duewheel.cli;

import static java.util.stream.Collectors.joining;

import io.duewheel.Duewheel;
import io.duewheel.Scope;
import io.duewheel.text.Bodies;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "resume",
    description = "End a pause, or a handler's hold. Give the options that the pause was given.",
    footer = "  duewheel resume --queue mail")
final class ResumeCommand extends Subcommand {
  @Mixin final PauseOptions options = new PauseOptions();

  ResumeCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    Scope scope = options.scope();
    try (Duewheel jobs = openExisting()) {
      boolean resumed = jobs.controls().resume(scope);
      // Other pauses over the same jobs go on, which would look like a resume that did not work.
      List<Scope> others =
          jobs.controls().paused().stream()
              .filter(
                  other -> meet(other.queue(), scope.queue()) && meet(other.type(), scope.type()))
              .toList();
      String names = others.stream().map(Scope::toString).collect(joining(", "));
      if (!resumed) {
        throw new CommandFailure(
            scope + " has no pause of its own" + (others.isEmpty() ? "" : "; paused: " + names));
      }
      print(Bodies.pause(scope, false), "Resumed " + scope + ".");
      if (!others.isEmpty()) {
        terminal.note("Still paused: " + names);
      }
      return SUCCESS;
    }
  }

  private static boolean meet(@Nullable String name, @Nullable String other) {
    return name == null || other == null || name.equals(other);
  }
}
