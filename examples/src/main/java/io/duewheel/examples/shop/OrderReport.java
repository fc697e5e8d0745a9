package io.duewheel.examples.shop;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The orders as a CSV file for a spreadsheet. */
final class OrderReport {
  /** Without it, Excel reads UTF-8 in the system's old code page. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private OrderReport() {}

  /** Replaces the file in one step, so that a crash or a repeat leaves no half-written report. */
  static void write(List<Order> orders, Path file, String jobId) throws IOException {
    Path draft = file.resolveSibling(jobId + ".part");
    try (Writer out = Files.newBufferedWriter(draft);
        CSVPrinter csv = new CSVPrinter(out, CSVFormat.EXCEL)) {
      out.write(BYTE_ORDER_MARK);
      csv.printRecord("order", "email", "item", "amount", "status");
      for (Order order : orders) {
        BigDecimal amount = BigDecimal.valueOf(order.cents(), 2);
        csv.printRecord(
            order.id(), asText(order.email()), asText(order.item()), amount, order.status());
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A spreadsheet would run a cell that starts like a formula. */
  private static String asText(String cell) {
    return cell.matches("(?s)\\s*[=+\\-@\\t\\r].*") ? "'" + cell : cell;
  }
}
