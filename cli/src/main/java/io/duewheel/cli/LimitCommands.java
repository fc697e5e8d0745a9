package io.duewheel.cli;

import io.duewheel.Duewheel;
import io.duewheel.Limit;
import io.duewheel.Scope;
import io.duewheel.cli.terminal.Table;
import io.duewheel.text.Bodies;
import io.duewheel.text.Rate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "limit",
    description = "Set, list or remove rate and concurrency limits, which hold across all workers.",
    footer = {
      "  duewheel limit set --queue mail --rate 100/m",
      "  duewheel limit set --queue default --type export --concurrency 2",
      "  duewheel limit remove --queue mail"
    })
final class LimitCommands extends Family {
  @Override
  List<Subcommand> members(Context context) {
    return List.of(new SetCommand(context), new ListCommand(context), new RemoveCommand(context));
  }

  /** The jobs that a limit covers. */
  static final class ScopeOptions {
    @Option(names = "--queue", paramLabel = "NAME", required = true, description = "Required.")
    String queue = "";

    @Option(names = "--type", paramLabel = "NAME", description = "Only this type in the queue.")
    @Nullable String type;

    @Option(names = "--per-group", description = "Each group of the queue, separately.")
    boolean perGroup;

    Scope scope() {
      return new Scope(queue, type, perGroup);
    }
  }

  @Command(
      name = "set",
      description = "Set a limit, in place of any that the same jobs had.",
      footer = "  duewheel limit set --queue webhooks --per-group --rate 10/s")
  static final class SetCommand extends Subcommand {
    @Mixin final ScopeOptions options = new ScopeOptions();

    @Option(
        names = "--rate",
        paramLabel = "RATE",
        description = "How often jobs may start: 10/s, 100/m, 5/30s.")
    @Nullable Rate rate;

    @Option(names = "--concurrency", paramLabel = "N", description = "How many may run at once.")
    @Nullable Integer concurrency;

    SetCommand(Context context) {
      super(context);
    }

    @Override
    public Integer call() {
      Limit limit = new Limit(options.scope(), rate, concurrency);
      try (Duewheel jobs = openOrCreate()) {
        jobs.controls().setLimit(limit);
        String atOnce = concurrency == null ? "" : concurrency + " at once";
        String bounds = rate == null ? atOnce : rate + (atOnce.isEmpty() ? "" : " and " + atOnce);
        print(Bodies.limit(limit), "Limited " + limit.scope() + " to " + bounds + ".");
        return SUCCESS;
      }
    }
  }

  @Command(name = "list", description = "List the limits.", footer = "  duewheel limit list --json")
  static final class ListCommand extends Subcommand {
    ListCommand(Context context) {
      super(context);
    }

    @Override
    public Integer call() {
      try (Duewheel jobs = openExisting()) {
        List<Limit> limits = jobs.controls().limits();
        Table table = new Table().alignRightFrom(1).row("APPLIES TO", "RATE", "CONCURRENCY");
        for (Limit limit : limits) {
          table.row(
              limit.scope().toString(),
              Objects.toString(limit.rate(), "-"),
              Objects.toString(limit.concurrency(), "-"));
        }
        print(Bodies.limits(limits), table);
        return SUCCESS;
      }
    }
  }

  @Command(
      name = "remove",
      description = "Remove a limit.",
      footer = "  duewheel limit remove --queue webhooks --per-group")
  static final class RemoveCommand extends Subcommand {
    @Mixin final ScopeOptions options = new ScopeOptions();

    RemoveCommand(Context context) {
      super(context);
    }

    @Override
    public Integer call() {
      Scope scope = options.scope();
      try (Duewheel jobs = openExisting()) {
        if (!jobs.controls().removeLimit(scope)) {
          throw new CommandFailure("there is no limit on " + scope);
        }
        print(Bodies.scope(scope).with("removed", true), "Removed the limit on " + scope + ".");
        return SUCCESS;
      }
    }
  }
}
