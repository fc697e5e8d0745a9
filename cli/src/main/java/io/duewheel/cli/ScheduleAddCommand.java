package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Cron;
import io.duewheel.Duewheel;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.text.Bodies;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    description = "Store a schedule, in place of any with the same name.",
    footer = {
      "  duewheel schedule add nightly report --cron '30 2 * * *' --zone Europe/Zurich",
      "  duewheel schedule add poll fetch '{\"feed\":7}' --every 5m --overlap skip"
    })
final class ScheduleAddCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The schedule's name.")
  String name = "";

  @Parameters(index = "1", paramLabel = "TYPE", description = "The type of its jobs.")
  String type = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "PAYLOAD",
      description = PayloadArgument.HELP)
  String payload = "{}";

  @Option(names = "--cron", paramLabel = "EXPR", description = ScheduleNextCommand.CRON_HELP)
  @Nullable Cron cron;

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      description = "A fixed interval instead. The first tick is one interval from now.")
  @Nullable Duration every;

  @Option(names = "--zone", paramLabel = "ZONE", description = "For --cron. Default: UTC.")
  @Nullable ZoneId zone;

  @Option(
      names = "--missed",
      paramLabel = "WHAT",
      description = "For ticks that fell while no worker ran: once (default), all or skip.")
  Schedule.Missed missed = Schedule.Missed.ONCE;

  @Option(
      names = "--overlap",
      paramLabel = "WHAT",
      description = "If the previous job has not finished: allow (default) or skip the tick.")
  Schedule.Overlap overlap = Schedule.Overlap.ALLOW;

  @Mixin final RequestOptions options = new RequestOptions();

  ScheduleAddCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() throws IOException {
    refuseIf((cron == null) == (every == null), "give either --cron or --every");
    refuseIf(zone != null && cron == null, "--zone goes with --cron");
    Schedule schedule =
        new Schedule(
            name,
            cron,
            every,
            requireNonNullElse(zone, ZoneOffset.UTC),
            options.request(type, PayloadArgument.read(payload, terminal)),
            missed,
            overlap);
    try (Duewheel jobs = openOrCreate()) {
      ScheduleStatus status = jobs.schedules().put(schedule);
      print(Bodies.schedule(status), ScheduleCommands.outlook(status));
      return SUCCESS;
    }
  }
}
