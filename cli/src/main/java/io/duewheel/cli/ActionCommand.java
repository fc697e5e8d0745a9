package io.duewheel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.Action;
import io.duewheel.Duewheel;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.Outcome;
import io.duewheel.Tally;
import io.duewheel.cli.terminal.ProgressBar;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Bodies;
import io.duewheel.text.Body;
import io.duewheel.text.Rate;
import io.duewheel.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Iterator;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Applies an action to an id, to a key, or to all that a filter matches. */
abstract class ActionCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "A job's id. Or give --type and --key, or a filter.")
  @Nullable String id;

  @Mixin final Filter filter = new Filter();

  @Option(names = "--all", description = "Every job, with no filter.")
  boolean all;

  @Option(names = "--dry-run", description = "Count the jobs that match, and change nothing.")
  boolean dryRun;

  @Option(names = "--rate", paramLabel = "RATE", description = "Go no faster than, say, 100/s.")
  @Nullable Rate rate;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before acting on a filter.")
  boolean yes;

  private final String verb;

  ActionCommand(Context context, String verb) {
    super(context);
    this.verb = verb;
  }

  abstract Action action();

  @Override
  public final Integer call() throws IOException {
    Action action = action();
    JobRef job = filter.job(id);
    boolean picked = job != null || !filter.isEmpty();
    refuseIf(picked == all, "give one of: an ID, --type with --key, a filter, or --all");
    JobQuery query = filter.query().limit(JobQuery.MAX_LIMIT);
    boolean single = job != null && !filter.looksPastTheKey();
    try (Duewheel jobs = openExisting()) {
      if (dryRun) {
        long matches = single && job != null ? jobs.find(job).stream().count() : count(jobs, query);
        print(
            new Body().with("matched", matches),
            "Would " + verb + " up to " + Text.jobs(matches) + ".");
        return SUCCESS;
      }
      return single && job != null ? actOnOne(jobs, job, action) : actOnAll(jobs, query, action);
    }
  }

  private int actOnOne(Duewheel jobs, JobRef job, Action action) {
    Outcome outcome = jobs.act(job, action);
    print(Bodies.outcome(outcome), Words.of(outcome));
    if (outcome == Outcome.RUNNING && action instanceof Action.Cancel) {
      terminal.note("Its handler is told to stop, and it will not be retried.");
      return SUCCESS;
    }
    return switch (outcome) {
      case CANCELLED, RESCHEDULED, RETRIED, DELETED -> SUCCESS;
      case RUNNING ->
          throw new CommandFailure(
              action instanceof Action.Delete
                  ? "the job is running and is told to stop; delete it once it has"
                  : "cannot " + verb + " the job while it is running");
      case WAITING -> throw new CommandFailure("the job has not failed; reschedule moves it");
      case FINISHED -> throw new CommandFailure("cannot " + verb + " the job: it has finished");
      case ABSENT -> throw new CommandFailure(Selection.noSuch(job));
    };
  }

  private int actOnAll(Duewheel jobs, JobQuery query, Action action) throws IOException {
    long matches = !yes || terminal.isWatched() ? count(jobs, query) : ProgressBar.UNKNOWN;
    if (!yes) {
      if (matches == 0) {
        return report(new Tally(new TreeMap<>(), 0));
      }
      confirm(matches);
    }
    double perSecond = rate == null ? Double.POSITIVE_INFINITY : rate.perSecond();
    try (ProgressBar progress = new ProgressBar(terminal, "Working", matches)) {
      return report(
          jobs.actOnAll(query, action, perSecond, tally -> progress.update(tally.total())));
    }
  }

  private long count(Duewheel jobs, JobQuery query) {
    long count = 0;
    try (ProgressBar progress = new ProgressBar(terminal, "Counting", ProgressBar.UNKNOWN)) {
      for (Iterator<?> matches = jobs.stream(query).iterator(); matches.hasNext(); matches.next()) {
        progress.update(++count);
      }
    }
    return count;
  }

  private void confirm(long matches) throws IOException {
    terminal.prompt("Really " + verb + " up to " + Text.jobs(matches) + "? [y/N]");
    String answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
    if (answer == null || !answer.strip().matches("(?i)y|yes")) {
      throw new CommandFailure("nothing was changed; --yes skips the question");
    }
  }

  private int report(Tally tally) {
    StringJoiner line = new StringJoiner(", ", "", ".").setEmptyValue("No jobs to " + verb + ".");
    new TreeMap<>(tally.outcomes())
        .forEach((outcome, count) -> line.add(Text.number(count) + " " + Words.of(outcome)));
    if (tally.refused() > 0) {
      line.add(Text.number(tally.refused()) + " refused, since other jobs hold their keys");
    }
    print(Bodies.tally(tally), line.toString());
    return tally.refused() > 0 ? FAILURE : SUCCESS;
  }
}
