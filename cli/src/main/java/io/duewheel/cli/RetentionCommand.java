package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Retention;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Bodies;
import io.duewheel.text.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "retention",
    description = "Show or set how long succeeded and cancelled jobs stay.",
    footer = {"  duewheel retention", "  duewheel retention 7d --newest 100000"})
final class RetentionCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DURATION",
      description = "The new retention; 0 drops jobs as they end.")
  @Nullable Duration keepFor;

  @Option(
      names = "--newest",
      paramLabel = "N",
      description = "Keep at most so many in each queue. Default: any number.")
  @Nullable Integer newest;

  RetentionCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    refuseIf(keepFor == null && newest != null, "--newest goes with a DURATION");
    Retention change = keepFor == null ? null : new Retention(keepFor, newest);
    try (Duewheel jobs = openExisting()) {
      if (change != null) {
        jobs.setRetention(change);
      }
      Retention retention = change != null ? change : jobs.retention();
      Integer most = retention.newestPerQueue();
      print(
          Bodies.retention(retention),
          "Succeeded and cancelled jobs stay "
              + Durations.format(retention.keepFor())
              + (most == null ? "." : ", the newest " + Text.number(most) + " in each queue."));
      return SUCCESS;
    }
  }
}
