package io.duewheel.cli.terminal;

import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();
  private int firstRightAligned = Integer.MAX_VALUE;

  /** Aligns this column and the later ones to the right, as numbers should be. */
  public Table alignRightFrom(int column) {
    firstRightAligned = column;
    return this;
  }

  /** Adds a row. All rows have the same number of cells. */
  public Table row(List<String> cells) {
    rows.add(cells.stream().map(Text::escape).toList());
    return this;
  }

  /** See {@link #row(List)}. */
  public Table row(String... cells) {
    return row(List.of(cells));
  }

  List<String> lines() {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], Text.width(row.get(column)));
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = row.get(column);
      String padding = " ".repeat(widths[column] - Text.width(cell));
      line.append(column < firstRightAligned ? cell + padding : padding + cell).append("  ");
    }
    return line.toString().stripTrailing();
  }
}
