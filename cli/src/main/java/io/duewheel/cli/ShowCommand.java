package io.duewheel.cli;

import io.duewheel.Attempt;
import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.cli.terminal.Table;
import io.duewheel.text.Bodies;
import io.duewheel.text.Durations;
import io.duewheel.text.Times;
import io.duewheel.text.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "show",
    description = "Show one job, with its payload and each attempt's error.",
    footer = "  duewheel show --type cancel-order --key 10086")
final class ShowCommand extends OneJobCommand {
  ShowCommand(Context context) {
    super(context);
  }

  @Override
  void describe(Job job, Duewheel jobs) {
    print(Bodies.job(job), fields(job));
    if (!json) {
      job.attempts().forEach(this::printAttempt);
    }
  }

  private static Table fields(Job job) {
    Table table = new Table();
    add(table, "id", job.id());
    add(table, "queue", job.queue());
    add(table, "type", job.type());
    add(table, "key", job.key());
    add(table, "group", job.group());
    job.after().forEach(prerequisite -> add(table, "after", prerequisite));
    add(table, "schedule", job.schedule());
    add(table, "scheduled for", job.scheduledFor());
    add(table, "state", Words.of(job.state()));
    add(table, "reason", job.reason());
    add(table, "priority", job.priority());
    add(table, "attempt", Views.attempts(job));
    add(table, "enqueued at", job.enqueuedAt());
    add(table, "run at", job.runAt());
    add(table, "expires at", job.expiresAt());
    add(table, "finished at", job.finishedAt());
    add(table, "payload", job.payload());
    add(table, "result", job.result());
    return table;
  }

  private static void add(Table table, String name, @Nullable Object value) {
    if (value != null) {
      table.row(name, value.toString());
    }
  }

  private void printAttempt(Attempt attempt) {
    String error = attempt.error();
    terminal.print("");
    terminal.print(
        "%s on %s: %s after %s"
            .formatted(
                Times.format(attempt.startedAt()),
                attempt.worker(),
                error == null ? "succeeded" : "failed",
                Durations.approximate(
                    Duration.between(attempt.startedAt(), attempt.finishedAt()))));
    if (error != null) {
      error.lines().forEach(line -> terminal.print("  " + line.replace("\t", "    ")));
    }
  }
}
