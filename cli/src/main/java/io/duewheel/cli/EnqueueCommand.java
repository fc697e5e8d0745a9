package io.duewheel.cli;

import static io.duewheel.cli.PayloadArgument.STDIN;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.JobRequest;
import io.duewheel.OnConflict;
import io.duewheel.StoreException;
import io.duewheel.cli.load.Bookmark;
import io.duewheel.cli.load.CheckedFile;
import io.duewheel.cli.load.Import;
import io.duewheel.cli.terminal.ProgressBar;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Bodies;
import io.duewheel.text.Body;
import io.duewheel.text.InvalidJobException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "enqueue",
    description = "Store a job and print its id, or store a file of jobs.",
    footer = {
      "  duewheel enqueue cancel-order '{\"orderId\":10086}' --key 10086 --delay 30m",
      "  duewheel enqueue remind --at '2030-01-31 09:00' --zone Asia/Shanghai",
      "  duewheel enqueue --file jobs.jsonl"
    })
final class EnqueueCommand extends Subcommand {
  private static final Set<String> FILE_OPTIONS =
      Set.of("--file", "--resume", "--zone", "--store", "--json");

  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", arity = "0..1", paramLabel = "TYPE", description = "The job's type.")
  @Nullable String type;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PAYLOAD",
      description = PayloadArgument.HELP)
  String payload = "{}";

  @Mixin final StartOptions start = new StartOptions();
  @Mixin final RequestOptions options = new RequestOptions();

  @Option(names = "--zone", paramLabel = "ZONE", description = "For times with no offset.")
  @Nullable ZoneId zone;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Job objects as JSON Lines or an array; - is stdin.")
  @Nullable String file;

  @Option(
      names = "--resume",
      paramLabel = "TOKEN",
      description = "Go on with an interrupted --file.")
  @Nullable Bookmark resume;

  EnqueueCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() throws IOException {
    if (type != null && file == null) {
      refuseIf(resume != null, "--resume goes with --file");
      enqueue(start.applyTo(options.request(type, PayloadArgument.read(payload, terminal)), zone));
    } else if (file != null && type == null) {
      enqueueFile(file);
    } else {
      throw new IllegalArgumentException("give either a TYPE or --file");
    }
    return SUCCESS;
  }

  private void enqueue(JobRequest request) {
    try (Duewheel jobs = request.hasPrerequisites() ? openExisting() : openOrCreate()) {
      Enqueued enqueued = jobs.enqueue(request);
      print(Bodies.enqueued(enqueued), enqueued.id());
      if (!enqueued.created() && !json) {
        String fate = request.onConflict() == OnConflict.KEEP ? "kept as it is" : "replaced";
        terminal.note("That job already holds the key, and was " + fate + ".");
      }
    }
  }

  private void enqueueFile(String name) throws IOException {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      refuseIf(
          !FILE_OPTIONS.contains(option.longestName()),
          option.longestName() + " does not go with --file; set it on each job in the file");
    }
    try (CheckedFile checked = check(name);
        Duewheel jobs = openOrCreate()) {
      Import.Totals totals = store(new Import(jobs, checked, resume), checked.jobCount());
      print(
          new Body()
              .with("created", totals.created())
              .with("existing", totals.existing())
              .with("skipped", totals.skipped()),
          "Enqueued "
              + Text.jobs(totals.created())
              + (totals.existing() > 0
                  ? "; " + Text.number(totals.existing()) + " already existed"
                  : "")
              + (totals.skipped() > 0
                  ? "; " + Text.number(totals.skipped()) + " were stored before"
                  : "")
              + ".");
    } catch (InvalidJobException e) {
      String source = name.equals(STDIN) ? "stdin" : name;
      throw new IllegalArgumentException(
          source + ", " + e.getMessage() + " (nothing was stored)", e);
    }
  }

  private CheckedFile check(String name) throws IOException {
    try (InputStream input = name.equals(STDIN) ? terminal.in() : new FileInputStream(name);
        ProgressBar progress = new ProgressBar(terminal, "Checking", ProgressBar.UNKNOWN)) {
      return CheckedFile.check(input, zone, progress);
    } catch (FileNotFoundException e) {
      throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
    }
  }

  private Import.Totals store(Import work, long jobCount) throws IOException {
    Thread onSignal = new Thread(() -> terminal.note("duewheel: stopped; " + work.howToResume()));
    Runtime.getRuntime().addShutdownHook(onSignal);
    try (ProgressBar progress = new ProgressBar(terminal, "Storing", jobCount)) {
      return work.run(progress);
    } catch (StoreException e) {
      throw new CommandFailure(e.getMessage() + "; " + work.howToResume());
    } finally {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }
}
