package io.duewheel.cli;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.QueueStats;
import io.duewheel.Scope;
import io.duewheel.cli.terminal.Table;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.Bodies;
import io.duewheel.text.Durations;
import io.duewheel.text.Times;
import io.duewheel.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Jobs and counts, as several commands show them to people. */
final class Views {
  private Views() {}

  static Table stats(List<QueueStats> queues) {
    List<String> header = new ArrayList<>(List.of("QUEUE"));
    Bodies.STATES.forEach(state -> header.add(state.name()));
    header.add("OLDEST READY");
    Table table = new Table().alignRightFrom(1).row(header);
    for (QueueStats queue : queues) {
      List<String> row = new ArrayList<>(List.of(queue.name()));
      for (JobState state : Bodies.STATES) {
        row.add(Text.number(queue.count(state)) + (queue.lowerBounds().contains(state) ? "+" : ""));
      }
      Duration age = queue.oldestReadyAge();
      row.add(age == null ? "-" : Durations.approximate(age));
      table.row(row);
    }
    return table;
  }

  static String pause(Scope scope) {
    return "Paused: " + scope;
  }

  static Table jobs(List<Job> jobs) {
    Table table =
        new Table()
            .row("ID", "QUEUE", "TYPE", "STATE", "RUN AT", "ATTEMPT", "KEY", "GROUP", "ERROR");
    for (Job job : jobs) {
      table.row(
          job.id(),
          job.queue(),
          job.type(),
          Words.of(job.state()),
          time(job.runAt()),
          attempts(job),
          Text.clip(requireNonNullElse(job.key(), "-"), 32),
          Text.clip(requireNonNullElse(job.group(), "-"), 32),
          Text.clip(errorLine(job), 48));
    }
    return table;
  }

  /** What came of a job's latest attempt, and what happens next. */
  static String outcome(Job job) {
    String name = job.type() + " " + requireNonNullElse(job.key(), job.id());
    String error = Text.clip(errorLine(job), 200);
    return switch (job.state()) {
      case SUCCEEDED ->
          name
              + " succeeded"
              + (job.result() == null ? "" : ": " + Text.clip(Objects.toString(job.result()), 200));
      case CANCELLED -> name + " was cancelled";
      case DEAD -> name + " is dead after attempt " + attempts(job) + ": " + error;
      case SCHEDULED, READY, BLOCKED, RUNNING -> {
        String wait = Durations.approximate(Duration.between(Instant.now(), job.runAt()));
        yield error.isEmpty()
            ? name + " runs again in " + wait
            : name + " failed attempt " + attempts(job) + " and retries in " + wait + ": " + error;
      }
    };
  }

  static String time(Instant time) {
    return Times.format(time.truncatedTo(ChronoUnit.SECONDS));
  }

  static String attempts(Job job) {
    return job.attempt() + "/" + job.maxAttempts();
  }

  static String errorLine(Job job) {
    return requireNonNullElse(job.lastError(), "").lines().findFirst().orElse("");
  }
}
