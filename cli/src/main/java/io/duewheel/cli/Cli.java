package io.duewheel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.duewheel.Cron;
import io.duewheel.JobState;
import io.duewheel.KeyTakenException;
import io.duewheel.OnConflict;
import io.duewheel.Schedule;
import io.duewheel.StoreException;
import io.duewheel.cli.load.Bookmark;
import io.duewheel.cli.terminal.Terminal;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Durations;
import io.duewheel.text.Rate;
import io.duewheel.text.Times;
import io.duewheel.text.Words;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Picks the subcommand, and turns whatever goes wrong into one line and an exit status. */
@Command(
    name = "duewheel",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND",
    description = "A delayed job queue on SQLite, PostgreSQL, MySQL/MariaDB or Redis.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  duewheel demo",
      "  duewheel enqueue greet '{\"to\":\"world\"}' --delay 5s",
      "  duewheel work --type greet --exec cat --drain",
      "  duewheel enqueue --help",
      "",
      "Exit status: 0 success, 1 a failure, 2 a wrong call."
    })
final class Cli {
  private final Terminal terminal;
  private final PrintStream out;
  private final Map<String, String> environment;

  Cli(
      InputStream in,
      PrintStream out,
      PrintStream err,
      boolean watched,
      Map<String, String> environment) {
    this.terminal = new Terminal(in, out, err, watched);
    this.out = out;
    this.environment = environment;
  }

  int run(String... args) {
    // The JVM puts this character for bytes that it cannot decode. Storing it would lose them.
    if (Arrays.stream(args).anyMatch(arg -> arg.indexOf('\uFFFD') >= 0)) {
      return fail(ExitCode.USAGE, "an argument is not valid text in this locale; use UTF-8", args);
    }
    CommandLine line = commandLine(args.length == 0 ? "" : args[0]);
    line.setParameterExceptionHandler((e, unused) -> wrongCall(e, args));
    line.setExecutionExceptionHandler((e, unusedLine, unusedResult) -> failed(e, args));
    return line.execute(args.length == 0 ? new String[] {"--help"} : args);
  }

  private CommandLine commandLine(String wanted) {
    Context context = new Context(terminal, environment);
    List<Object> all =
        List.of(
            new DemoCommand(context),
            new EnqueueCommand(context),
            new WorkCommand(context),
            new StatsCommand(context),
            new JobsCommand(context),
            new ShowCommand(context),
            new WhyCommand(context),
            new WorkersCommand(context),
            new CancelCommand(context),
            new RescheduleCommand(context),
            new RetryCommand(context),
            new DeleteCommand(context),
            new PauseCommand(context),
            new ResumeCommand(context),
            new LimitCommands(),
            new GroupsCommand(context),
            new ScheduleCommands(),
            new RetentionCommand(context),
            new ReclaimCommand(context),
            new MigrateCommand(context));
    // Reading every command's options would slow each start down.
    List<Object> named = all.stream().filter(command -> nameOf(command).equals(wanted)).toList();
    CommandLine line = new CommandLine(this);
    for (Object command : named.isEmpty() ? all : named) {
      CommandLine child = new CommandLine(command);
      if (command instanceof Family family) {
        family.members(context).forEach(child::addSubcommand);
      }
      line.addSubcommand(child);
    }
    line.getCommandSpec()
        .version(
            "duewheel "
                + requireNonNullElse(
                    Cli.class.getPackage().getImplementationVersion(), "(unpackaged)"));
    convert(line, Duration.class, Durations::parse);
    convert(line, ZoneId.class, Times::zone);
    convert(line, Rate.class, Rate::parse);
    convert(line, Bookmark.class, Bookmark::parse);
    convert(line, JobState.class, word -> Words.parse(JobState.class, word));
    convert(line, OnConflict.class, word -> Words.parse(OnConflict.class, word));
    convert(line, Cron.class, Cron::parse);
    convert(line, Schedule.Missed.class, word -> Words.parse(Schedule.Missed.class, word));
    convert(line, Schedule.Overlap.class, word -> Words.parse(Schedule.Overlap.class, word));
    // A key, a type or a cron expression may start with @.
    return line.setExpandAtFiles(false).setOut(new PrintWriter(out, true, UTF_8));
  }

  private static String nameOf(Object command) {
    return command.getClass().getAnnotation(Command.class).name();
  }

  private static <T> void convert(CommandLine line, Class<T> type, Function<String, T> parser) {
    line.registerConverter(
        type,
        text -> {
          try {
            return parser.apply(text);
          } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
          }
        });
  }

  private int wrongCall(ParameterException e, String[] args) {
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    return fail(ExitCode.USAGE, e.getMessage() + " (see " + command + " --help)", args);
  }

  private int failed(Exception e, String[] args) {
    if (e instanceof IllegalArgumentException) {
      return fail(ExitCode.USAGE, String.valueOf(e.getMessage()), args);
    }
    boolean explained =
        e instanceof StoreException
            || e instanceof KeyTakenException
            || e instanceof CommandFailure;
    return fail(ExitCode.SOFTWARE, explained ? String.valueOf(e.getMessage()) : e.toString(), args);
  }

  private int fail(int status, String message, String[] args) {
    terminal.note("duewheel: " + Text.clip(Passwords.hide(message, args), 2000));
    return status;
  }
}
