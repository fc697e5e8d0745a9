package io.duewheel.bench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;

/** The results as a JSON array. */
public final class JsonResults {
  private JsonResults() {}

  public static String of(List<Row> rows) {
    ArrayNode array = new ObjectMapper().createArrayNode();
    for (Row row : rows) {
      array
          .addObject()
          .put("store", row.store().id())
          .put("workload", row.workload())
          .put("system", row.system().toString())
          .put("value", row.value())
          .put("ratio", row.ratio())
          .put("unit", row.unit().label())
          .put("ratioTo", row.reference() == null ? null : row.reference().name())
          .put("target", row.target() == null ? null : row.targetText())
          .put("met", row.met())
          .put("failure", row.failure());
    }
    return array.toPrettyString() + "\n";
  }
}
