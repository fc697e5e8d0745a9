package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.cli.terminal.Table;
import io.duewheel.cli.terminal.Terminal;
import io.duewheel.text.Body;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that every command takes. A wrong call throws {@link IllegalArgumentException}. */
@Command(abbreviateSynopsis = true, sortOptions = false, footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;

  final Terminal terminal;
  private final String storeFromEnvironment;

  @Option(
      names = "--store",
      paramLabel = "URL",
      order = 100,
      description =
          "sqlite:PATH, or a postgres, mysql, mariadb or redis URL. Default: DUEWHEEL_STORE, or else sqlite:duewheel.db.")
  @Nullable String store;

  @Option(names = "--json", order = 101, description = "Print the result as JSON.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 102,
      description = "Show this help.")
  boolean help;

  Subcommand(Context context) {
    this.terminal = context.terminal();
    this.storeFromEnvironment = context.environment().getOrDefault("DUEWHEEL_STORE", "");
  }

  final Duewheel openOrCreate() {
    return Duewheel.open(storeUrl());
  }

  /** A mistyped URL must not look like an empty store. */
  final Duewheel openExisting() {
    return Duewheel.builder().createIfMissing(false).open(storeUrl());
  }

  final void print(Body body, String line) {
    if (json) {
      terminal.print(body);
    } else {
      terminal.print(line);
    }
  }

  final void print(Body body, Table table) {
    if (json) {
      terminal.print(body);
    } else {
      terminal.print(table);
    }
  }

  static void refuseIf(boolean wrong, String advice) {
    if (wrong) {
      throw new IllegalArgumentException(advice);
    }
  }

  private String storeUrl() {
    if (store != null) {
      return store;
    }
    return storeFromEnvironment.isEmpty() ? "sqlite:duewheel.db" : storeFromEnvironment;
  }
}
