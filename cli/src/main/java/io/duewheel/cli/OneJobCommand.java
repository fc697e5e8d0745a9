package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobRef;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Looks at the job that an id or a key names. */
abstract class OneJobCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "The job's id. Or give --type and --key.")
  @Nullable String id;

  @Mixin final Selection selection = new Selection();

  OneJobCommand(Context context) {
    super(context);
  }

  abstract void describe(Job job, Duewheel jobs);

  @Override
  public final Integer call() {
    JobRef wanted = selection.job(id);
    if (wanted == null) {
      throw new IllegalArgumentException("give an ID, or --type with --key");
    }
    try (Duewheel jobs = openExisting()) {
      describe(jobs.find(wanted).orElseThrow(() -> noSuch(wanted)), jobs);
      return SUCCESS;
    }
  }

  static CommandFailure noSuch(JobRef job) {
    return new CommandFailure(Selection.noSuch(job));
  }
}
