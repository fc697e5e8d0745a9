package io.duewheel.bench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The results as aligned text, which is also a Markdown table. */
public final class Table {
  private static final List<String> HEADINGS =
      List.of("store", "workload", "system", "figure", "runs", "ratio", "to", "target", "result");
  private static final Set<String> RIGHT_ALIGNED = Set.of("figure", "runs", "ratio");

  private Table() {}

  public static String of(List<Row> rows) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(HEADINGS);
    rows.forEach(row -> lines.add(cells(row)));
    int[] widths = new int[HEADINGS.size()];
    Arrays.setAll(
        widths,
        column -> lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow());
    lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());

    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      for (int column = 0; column < widths.length; column++) {
        String cell = line.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        boolean right = RIGHT_ALIGNED.contains(HEADINGS.get(column));
        text.append("| ").append(right ? padding + cell : cell + padding).append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }

  /** A row's figure with its unit, or why it has none. */
  public static String outcome(Row row) {
    return row.value() == null ? "failed: " + row.failure() : row.unit().format(row.value());
  }

  private static List<String> cells(Row row) {
    Double ratio = row.ratio();
    Boolean met = row.met();
    String verdict = met == null ? "" : met ? "met" : "MISSED";
    return List.of(
        row.store().id(),
        row.workload(),
        row.system().toString(),
        row.value() == null ? "" : outcome(row),
        Integer.toString(row.runs()),
        ratio == null ? "" : String.format(Locale.ROOT, "%.2fx", ratio),
        row.reference() == null ? "" : row.reference().name(),
        row.targetText(),
        row.value() == null ? outcome(row) : verdict);
  }
}
