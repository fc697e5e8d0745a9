package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.examples.shop.ShopDemo;
import io.duewheel.text.Bodies;
import io.duewheel.text.Body;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Watch a small shop's jobs fall due, retry and die, in a scratch folder.",
    footer = "  duewheel demo")
final class DemoCommand extends Subcommand implements ShopDemo.Audience {
  @Option(
      names = "--pace",
      paramLabel = "DURATION",
      description = "The length of one of the story's 16 steps. Default: 1s.")
  Duration pace = Duration.ofSeconds(1);

  private final long startedAt = System.nanoTime();

  DemoCommand(Context context) {
    super(context);
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (store != null) {
      terminal.note("The demo has an SQLite file of its own, and leaves --store alone.");
    }
    Path folder = Files.createTempDirectory("duewheel-demo-");
    String url = "sqlite:" + folder.resolve("jobs.db");
    try (Duewheel jobs = Duewheel.open(url)) {
      story("A small shop opens in " + folder);
      new ShopDemo(jobs, folder, pace, this).run();
      if (json) {
        terminal.print(Bodies.stats(jobs.stats(), List.of()).with("store", url));
      } else {
        terminal.print("");
        terminal.print(Views.stats(jobs.stats()));
        nextSteps(folder, url).lines().forEach(terminal::print);
      }
    }
    return SUCCESS;
  }

  @Override
  public void story(String sentence) {
    tell(new Body().with("story", sentence), sentence);
  }

  @Override
  public void outcome(Job job) {
    tell(new Body().with("job", Bodies.job(job)), "  " + Views.outcome(job));
  }

  private void tell(Body event, String line) {
    print(
        event,
        String.format(Locale.ROOT, "%5.1fs  %s", (System.nanoTime() - startedAt) / 1e9, line));
  }

  private static String nextSteps(Path folder, String url) {
    return """

        The mails and the report are in %1$s. Dead jobs wait for you. Try:

          export DUEWHEEL_STORE='%2$s' SHOP_DIR='%1$s'
          ./duewheel jobs --state dead
          ./duewheel show --type write-report --key archive
          mkdir "$SHOP_DIR/archive" && ./duewheel retry --type write-report --key archive
          ./duewheel work --classpath examples/target/duewheel-examples.jar --drain

        Then a job of your own, handled by any command:

          ./duewheel enqueue greet '{"to":"world"}' --delay 5s
          ./duewheel work --type greet --exec cat --drain
        """
        .formatted(folder, url);
  }
}
