package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobRef;
import io.duewheel.Why;
import io.duewheel.text.Bodies;
import picocli.CommandLine.Command;

@Command(
    name = "why",
    description = "Say why a job is not running, and what would let it.",
    footer = "  duewheel why --type cancel-order --key 10086")
final class WhyCommand extends OneJobCommand {
  WhyCommand(Context context) {
    super(context);
  }

  @Override
  void describe(Job job, Duewheel jobs) {
    Why why = jobs.why(job.id()).orElseThrow(() -> noSuch(JobRef.id(job.id())));
    print(Bodies.why(why), why.sentence());
  }
}
