package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.Page;
import io.duewheel.text.Bodies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "jobs",
    description = "List jobs, a page at a time.",
    footer = {"  duewheel jobs --state dead --since 1d", "  duewheel jobs --key 10086 --json"})
final class JobsCommand extends Subcommand {
  @Mixin final Filter filter = new Filter();

  @Option(names = "--limit", paramLabel = "N", description = "Up to 1000. Default: 50.")
  int limit = JobQuery.all().limit();

  @Option(names = "--cursor", paramLabel = "CURSOR", description = "Where the last page ended.")
  @Nullable String cursor;

  JobsCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() {
    JobQuery query = filter.query().limit(limit);
    try (Duewheel jobs = openExisting()) {
      Page page = fullPage(jobs, query);
      if (json) {
        terminal.print(Bodies.page(page));
      } else {
        terminal.print(Views.jobs(page.jobs()));
        if (page.cursor() != null) {
          terminal.note("For more, add --cursor=" + page.cursor());
        }
      }
      return SUCCESS;
    }
  }

  /** A selective filter gives short pages, and an empty one would read as "no such jobs". */
  private Page fullPage(Duewheel jobs, JobQuery query) {
    List<Job> found = new ArrayList<>();
    String next = cursor;
    do {
      Page page = jobs.list(query.limit(limit - found.size()).cursor(next));
      found.addAll(page.jobs());
      next = page.cursor();
    } while (next != null && found.size() < limit);
    return new Page(found, next);
  }
}
