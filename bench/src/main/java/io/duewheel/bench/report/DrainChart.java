package io.duewheel.bench.report;

import static java.util.Objects.requireNonNull;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.servers.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The drain figures as an SVG bar chart, with all stores on one scale. */
public final class DrainChart {
  private static final Set<String> WORKLOADS = Set.of("drain", "drain-history");
  private static final int WIDTH = 760;
  private static final int BARS_LEFT = 200;
  private static final int LONGEST_BAR = 430;
  private static final int LINE = 22;

  private DrainChart() {}

  public static String of(List<Row> rows) {
    List<Row> drains =
        rows.stream()
            .filter(row -> WORKLOADS.contains(row.workload()) && row.value() != null)
            .sorted(Comparator.comparingDouble(DrainChart::rate).reversed())
            .toList();
    StringBuilder body =
        new StringBuilder(heading(LINE, "Jobs drained per second by one worker process"));
    int y = LINE;
    for (Store store : rows.stream().map(Row::store).distinct().toList()) {
      y += LINE * 3 / 2;
      body.append(heading(y, store.id()));
      for (Row row : drains) {
        if (row.store() == store) {
          y += LINE;
          body.append(bar(y, row, (int) Math.ceil(LONGEST_BAR * rate(row) / rate(drains.get(0)))));
        }
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="sans-serif" font-size="13">
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """
        .formatted(WIDTH, y + LINE, body);
  }

  private static String heading(int y, String text) {
    return "<text x=\"12\" y=\"%s\" font-weight=\"bold\">%s</text>\n".formatted(y, text);
  }

  private static String bar(int y, Row row, int length) {
    String label = row.system() + (row.workload().equals("drain") ? "" : ", history kept");
    String colour = row.system() == Contender.DUEWHEEL ? "#1f6feb" : "#9aa4af";
    return """
        <text x="%s" y="%s" text-anchor="end">%s</text>
        <rect x="%s" y="%s" width="%s" height="16" fill="%s"/>
        <text x="%s" y="%s">%s</text>
        """
        .formatted(
            BARS_LEFT - 8,
            y,
            label,
            BARS_LEFT,
            y - 13,
            length,
            colour,
            BARS_LEFT + length + 6,
            y,
            Table.outcome(row));
  }

  private static double rate(Row row) {
    return requireNonNull(row.value());
  }
}
