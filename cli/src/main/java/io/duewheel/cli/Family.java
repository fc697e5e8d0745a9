package io.duewheel.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command that only holds others, such as {@code limit}. */
@Command(synopsisSubcommandLabel = "COMMAND", footerHeading = "%nExamples:%n")
abstract class Family {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  abstract List<Subcommand> members(Context context);
}
