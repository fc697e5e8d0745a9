package io.duewheel.cli;

import io.duewheel.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The jobs that a pause covers. */
final class PauseOptions {
  @Option(names = "--queue", paramLabel = "NAME", description = "Without --type, the whole queue.")
  @Nullable String queue;

  @Option(
      names = "--type",
      paramLabel = "NAME",
      description = "Without --queue, this type in every queue.")
  @Nullable String type;

  Scope scope() {
    Subcommand.refuseIf(queue == null && type == null, "give --queue, --type or both");
    return new Scope(queue, type, false);
  }
}
