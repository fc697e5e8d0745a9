package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.Schedules;
import io.duewheel.cli.terminal.Table;
import io.duewheel.text.Bodies;
import io.duewheel.text.Body;
import io.duewheel.text.Durations;
import io.duewheel.text.Times;
import io.duewheel.text.Words;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "schedule",
    description = "Keep schedules, which enqueue a job at each tick while any worker runs.",
    footer = {
      "  duewheel schedule add nightly report --cron '30 2 * * *' --zone Europe/Zurich",
      "  duewheel schedule next '0 9 * * MON-FRI'"
    })
final class ScheduleCommands extends Family {
  @Override
  List<Subcommand> members(Context context) {
    return List.of(
        new ScheduleAddCommand(context),
        new ListAll(context),
        new Remove(context),
        new Pause(context),
        new Resume(context),
        new RunNow(context),
        new ScheduleNextCommand(context));
  }

  static String outlook(ScheduleStatus status) {
    Instant next = status.nextTick();
    return "Schedule "
        + status.schedule().name()
        + (next == null ? " is paused." : " fires next at " + Views.time(next) + ".");
  }

  @Command(name = "list", description = "List the schedules.", footer = "  duewheel schedule list")
  static final class ListAll extends Subcommand {
    ListAll(Context context) {
      super(context);
    }

    @Override
    public Integer call() {
      try (Duewheel jobs = openExisting()) {
        List<ScheduleStatus> all = jobs.schedules().list();
        Table table =
            new Table().row("NAME", "WHEN", "QUEUE", "TYPE", "MISSED", "OVERLAP", "LAST", "NEXT");
        all.forEach(status -> table.row(cells(status)));
        print(Bodies.schedules(all), table);
        return SUCCESS;
      }
    }

    private static List<String> cells(ScheduleStatus status) {
      Schedule schedule = status.schedule();
      return List.of(
          schedule.name(),
          schedule.every() != null
              ? "every " + Durations.format(schedule.every())
              : schedule.cron() + " in " + Times.format(schedule.zone()),
          schedule.job().type().queue(),
          schedule.job().type().name(),
          Words.of(schedule.missed()),
          Words.of(schedule.overlap()),
          status.lastTick() == null ? "-" : Views.time(status.lastTick()),
          status.nextTick() == null ? "paused" : Views.time(status.nextTick()));
    }
  }

  /** Acts on one stored schedule. */
  abstract static class Named extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The schedule's name.")
    String name = "";

    Named(Context context) {
      super(context);
    }

    abstract void actOn(Schedules schedules);

    @Override
    public final Integer call() {
      try (Duewheel jobs = openExisting()) {
        actOn(jobs.schedules());
        return SUCCESS;
      }
    }

    final void printStatus(Schedules schedules) {
      ScheduleStatus status = schedules.find(name).orElseThrow(this::absent);
      print(Bodies.schedule(status), outlook(status));
    }

    final CommandFailure absent() {
      return new CommandFailure("there is no schedule " + name);
    }
  }

  @Command(
      name = "remove",
      description = "Remove a schedule. The jobs that it enqueued stay.",
      footer = "  duewheel schedule remove nightly")
  static final class Remove extends Named {
    Remove(Context context) {
      super(context);
    }

    @Override
    void actOn(Schedules schedules) {
      if (!schedules.remove(name)) {
        throw absent();
      }
      print(new Body().with("name", name).with("removed", true), "Removed schedule " + name + ".");
    }
  }

  @Command(
      name = "pause",
      description = "Stop a schedule's ticks.",
      footer = "  duewheel schedule pause nightly")
  static final class Pause extends Named {
    Pause(Context context) {
      super(context);
    }

    @Override
    void actOn(Schedules schedules) {
      schedules.pause(name);
      printStatus(schedules);
    }
  }

  @Command(
      name = "resume",
      description = "Go on from the next tick. Those during the pause are left out.",
      footer = "  duewheel schedule resume nightly")
  static final class Resume extends Named {
    Resume(Context context) {
      super(context);
    }

    @Override
    void actOn(Schedules schedules) {
      schedules.resume(name);
      printStatus(schedules);
    }
  }

  @Command(
      name = "run",
      description = "Enqueue a schedule's job now, even if it is paused, and print the id.",
      footer = "  duewheel schedule run nightly")
  static final class RunNow extends Named {
    RunNow(Context context) {
      super(context);
    }

    @Override
    void actOn(Schedules schedules) {
      Enqueued enqueued = schedules.runNow(name).orElseThrow(this::absent);
      print(Bodies.enqueued(enqueued), enqueued.id());
    }
  }
}
