package io.duewheel.bench;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.report.DrainChart;
import io.duewheel.bench.report.JsonResults;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Table;
import io.duewheel.bench.workload.Launcher;
import io.duewheel.bench.workload.Lineup;
import io.duewheel.bench.workload.Scale;
import io.duewheel.bench.workload.Suite;
import io.duewheel.bench.workload.Workload;
import io.duewheel.servers.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command behind {@code bench/run}. */
@Command(
    name = "bench/run",
    sortOptions = false,
    usageHelpWidth = 100,
    description = {
      "Measures Duewheel on its defaults beside tuned peers, on private servers.",
      "Each system runs in its own warmed-up process, and each run gets a fresh database. A timed figure is the median of 3 runs of 3 s or more. A run fails if a job is lost, repeated or early. Exits with 1 if a run failed; a missed target only shows in the table.",
      ""
    })
public final class Bench implements Callable<Integer> {
  private final CommandSpec spec;

  @Option(
      names = "--store",
      paramLabel = "S",
      split = ",",
      description = "sqlite, postgres, mariadb, redis or mysql. Default: all but mysql.")
  private List<Store> stores = new ArrayList<>();

  @Option(
      names = "--workload",
      paramLabel = "W",
      split = ",",
      description = "A workload or a group from the list below, or all. Default: peers.")
  private List<String> workloadNames = new ArrayList<>();

  @Option(
      names = "--system",
      paramLabel = "NAME",
      split = ",",
      description = "Only these systems: ${COMPLETION-CANDIDATES}.")
  private List<Contender> systems = new ArrayList<>();

  @Option(
      names = "--all-peers",
      description =
          "Every system in each workload of the peers group. By default all of them drain, and only the known leaders run the rest.")
  private boolean allPeers;

  @Option(
      names = "--quick",
      description =
          "One store's drain beside its leading peer, in about a minute. Default store: postgres.")
  private boolean quick;

  @Option(
      names = "--smoke",
      description = "Tiny runs that show that all works. The figures mean nothing.")
  private boolean smoke;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "How many runs a figure is the median of. Default: 3.")
  private int runs = 3;

  @Option(
      names = "--drains-from",
      paramLabel = "FILE",
      description =
          "Take ratios to the plain drains of these saved results, to save measuring them again.")
  private List<Path> drainFiles = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Measure nothing, and report these saved results. Later files override earlier ones.")
  private List<Path> reportFiles = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write a JSON array of {store, workload, system, value, ratio, ...}.")
  private @Nullable Path out;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Write the drain figures as an SVG chart.")
  private @Nullable Path chart;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Bench() {
    spec = CommandSpec.forAnnotatedObject(this);
    spec.usageMessage().footer(footer());
  }

  public static void main(String[] args) {
    System.exit(run(args));
  }

  static int run(String... args) {
    return new CommandLine(new Bench().spec)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .execute(args);
  }

  @Override
  public Integer call() throws IOException {
    for (Path file : Arrays.asList(out, chart)) {
      if (file != null && !Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
        throw wrongCall("There is no directory for " + file);
      }
    }
    if (!reportFiles.isEmpty()) {
      publish(saved(reportFiles));
      return 0;
    }
    if (runs < 1) {
      throw wrongCall("--runs must be at least 1");
    }
    Scale scale = smoke ? Scale.SMOKE : new Scale(runs, 1);
    Suite suite = new Suite(workloads(), lineup(), scale, launcher(), saved(drainFiles));
    List<Store> chosen = chosenStores();
    List<Row> rows = new ArrayList<>();
    try {
      chosen.forEach(store -> suite.run(store, rows::add));
    } finally {
      publish(rows); // A breakdown late in a long run keeps the earlier figures.
    }
    if (rows.isEmpty()) {
      throw wrongCall("None of these systems runs these workloads on these stores");
    }
    return rows.stream().anyMatch(row -> row.failure() != null) ? 1 : 0;
  }

  private List<Row> saved(List<Path> files) {
    try {
      return JsonResults.merged(files);
    } catch (IOException | IllegalArgumentException e) {
      throw wrongCall("Cannot read the saved results: " + e.getMessage());
    }
  }

  private void publish(List<Row> rows) throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    System.out.print(Table.of(rows));
    if (out != null) {
      Files.writeString(out, JsonResults.of(rows));
    }
    if (chart != null) {
      Files.writeString(chart, DrainChart.of(rows));
    }
  }

  private List<Store> chosenStores() {
    List<Store> usual =
        quick
            ? List.of(Store.POSTGRES)
            : List.of(Store.POSTGRES, Store.REDIS, Store.MARIADB, Store.SQLITE);
    List<Store> chosen = stores.isEmpty() ? usual : stores.stream().distinct().toList();
    for (Store store : chosen) {
      if (!store.isInstalled()) {
        throw wrongCall(store.id() + " is not installed; choose other stores with --store");
      }
    }
    return chosen;
  }

  private List<Workload> workloads() {
    List<Workload> workloads = new ArrayList<>();
    for (String name :
        workloadNames.isEmpty() ? List.of(quick ? "drain" : "peers") : workloadNames) {
      if (!workloads.addAll(Workload.named(name))) {
        throw wrongCall("Unknown workload '" + name + "'");
      }
    }
    return workloads.stream().distinct().toList();
  }

  private Lineup lineup() {
    Lineup.Breadth usual = quick ? Lineup.Breadth.LEADERS : Lineup.Breadth.EVERYONE_DRAINS;
    return new Lineup(Set.copyOf(systems), allPeers ? Lineup.Breadth.EVERYONE : usual);
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private static Launcher launcher() {
    String options = System.getenv().getOrDefault("BENCH_JAVA_OPTS", "");
    return new Launcher(
        Arrays.stream(options.split("\\s+", -1)).filter(option -> !option.isEmpty()).toList(),
        System.getProperty("bench.node", "node"),
        Path.of(System.getProperty("bench.home", "bench"), "node", "agent.js"));
  }

  private static String[] footer() {
    List<String> lines = new ArrayList<>();
    for (Workload.Group group : Workload.Group.values()) {
      lines.add("%nWorkloads of the group " + group.name().toLowerCase(Locale.ROOT) + ":");
      for (Workload workload : Workload.named(group.name())) {
        lines.add("  %-19s%s".formatted(workload, workload.summary().replace("%", "%%")));
      }
    }
    lines.add("%nBENCH_JAVA_OPTS is added to each measured JVM. To profile a drain:");
    lines.add("  BENCH_JAVA_OPTS=-XX:StartFlightRecording=filename=drain.jfr,settings=profile \\");
    lines.add("    bench/run --quick --system duewheel");
    return lines.toArray(String[]::new);
  }
}
