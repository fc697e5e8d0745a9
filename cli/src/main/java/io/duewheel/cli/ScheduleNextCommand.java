package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Cron;
import io.duewheel.text.Bodies;
import io.duewheel.text.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "next",
    description = "Print the next firings of a cron expression, in UTC. It needs no store.",
    footer = "  duewheel schedule next '0 9 * * MON-FRI' --zone Asia/Shanghai --count 3")
final class ScheduleNextCommand extends Subcommand {
  static final String CRON_HELP = "5 fields, or 6 with seconds first, or @daily and the like.";
  private static final int MOST_FIRINGS = 100_000;

  @Parameters(paramLabel = "EXPR", description = CRON_HELP)
  String expression = "";

  @Option(names = "--zone", paramLabel = "ZONE", description = "Default: UTC.")
  @Nullable ZoneId zone;

  @Option(names = "--from", paramLabel = "TIME", description = "Start after this. Default: now.")
  @Nullable String from;

  @Option(names = "--count", paramLabel = "N", description = "Default: 5.")
  int count = 5;

  ScheduleNextCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    refuseIf(count < 1 || count > MOST_FIRINGS, "--count must be between 1 and " + MOST_FIRINGS);
    Instant start = from == null ? Instant.now() : Times.parse(from, zone);
    List<Instant> firings =
        Cron.parse(expression)
            .firingsAfter(start, requireNonNullElse(zone, ZoneOffset.UTC))
            .limit(count)
            .toList();
    if (json) {
      terminal.print(Bodies.firings(firings));
    } else {
      firings.forEach(firing -> terminal.print(Times.format(firing)));
    }
    return SUCCESS;
  }
}
