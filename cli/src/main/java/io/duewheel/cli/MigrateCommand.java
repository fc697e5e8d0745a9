package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.StoreInfo;
import io.duewheel.text.Body;
import picocli.CommandLine.Command;

@Command(
    name = "migrate",
    description = "Create the store, or bring it up to this version's format.",
    footer = "  duewheel migrate --store postgres://owner@localhost/shop")
final class MigrateCommand extends Subcommand {
  MigrateCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    try (Duewheel jobs = openOrCreate()) {
      StoreInfo info = jobs.info();
      print(
          new Body()
              .with("url", info.url())
              .with("server", info.server())
              .with("format", info.format()),
          "The store at %s (%s) has format %s."
              .formatted(info.url(), info.server(), info.format()));
      return SUCCESS;
    }
  }
}
