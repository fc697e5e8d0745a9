package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.report.Reference;
import io.duewheel.bench.report.Row;
import io.duewheel.bench.report.Table;
import io.duewheel.bench.report.Unit;
import io.duewheel.servers.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Takes the figures of one store, and turns them into rows with ratios. */
final class Scoreboard {
  private final Store store;
  private final Lineup lineup;
  private final Consumer<Row> results;
  private final Map<String, Row> measured;
  private final int runs;

  /** Adds to {@code measured}, and takes a figure from there if it can. */
  Scoreboard(
      Store store, Lineup lineup, int runs, Map<String, Row> measured, Consumer<Row> results) {
    this.runs = runs;
    this.measured = measured;
    this.store = store;
    this.lineup = lineup;
    this.results = results;
  }

  Store store() {
    return store;
  }

  /** Measures once for each name and system, so that workloads can share a reference. */
  Row measure(String name, Contender contender, Unit unit, DoubleSupplier figure) {
    String key = Row.key(store, name, contender);
    Row row = measured.get(key);
    if (row == null) {
      long start = System.nanoTime();
      try {
        row = new Row(store, name, contender, unit, runs, figure.getAsDouble(), null, null, null);
      } catch (RunFailure e) {
        row = new Row(store, name, contender, unit, runs, null, null, null, e.getMessage());
      }
      measured.put(key, row);
      long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
      System.err.println(key + ": " + Table.outcome(row) + " (took " + seconds + " s)");
    }
    return row;
  }

  /** Measures every system of a workload's lineup. */
  List<Row> measureAll(Workload workload, Unit unit, ToDoubleFunction<Contender> figure) {
    return lineup.of(workload, store).stream()
        .map(
            contender ->
                measure(
                    workload.toString(), contender, unit, () -> figure.applyAsDouble(contender)))
        .toList();
  }

  /** Measures every system, and reports each with its ratio to the best peer. */
  List<Row> compare(Workload workload, Unit unit, ToDoubleFunction<Contender> figure) {
    List<Row> rows = measureAll(workload, unit, figure);
    Reference best = bestPeer(rows);
    for (Row row : rows) {
      report(row, best, row.system() == Contender.DUEWHEEL ? Targets.of(workload, store) : null);
    }
    return rows;
  }

  /** Measures and reports Duewheel alone, if it takes part, with the reference taken first. */
  void ours(
      String name,
      Unit unit,
      DoubleSupplier figure,
      Supplier<@Nullable Reference> reference,
      Row.@Nullable Target target) {
    if (lineup.admits(Contender.DUEWHEEL)) {
      Reference to = reference.get();
      report(measure(name, Contender.DUEWHEEL, unit, figure), to, target);
    }
  }

  /** A figure of Duewheel's own to take ratios to. It gets a row only if it fails. */
  @Nullable Reference own(String name, Unit unit, DoubleSupplier figure) {
    Row row = measure(name, Contender.DUEWHEEL, unit, figure);
    if (row.value() == null) {
      results.accept(row);
      return null;
    }
    return new Reference("own " + name, row.value());
  }

  void report(Row row, @Nullable Reference reference, Row.@Nullable Target target) {
    results.accept(row.against(reference, target));
  }

  static @Nullable Reference bestPeer(List<Row> rows) {
    return best(rows, Contender::isPeer);
  }

  static @Nullable Reference best(List<Row> rows, Predicate<Contender> among) {
    Reference best = null;
    for (Row row : rows) {
      Double value = row.value();
      if (value != null
          && among.test(row.system())
          && (best == null || row.unit().isBetter(value, best.value()))) {
        best = new Reference(row.system().toString(), value);
      }
    }
    return best;
  }
}
