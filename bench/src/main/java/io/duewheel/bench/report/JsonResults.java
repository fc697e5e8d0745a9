package io.duewheel.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.duewheel.bench.adapter.Contender;
import io.duewheel.servers.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The results as a JSON array. */
public final class JsonResults {
  private JsonResults() {}

  public static String of(List<Row> rows) {
    ArrayNode array = new ObjectMapper().createArrayNode();
    for (Row row : rows) {
      Reference reference = row.reference();
      Row.Target target = row.target();
      array
          .addObject()
          .put("store", row.store().id())
          .put("workload", row.workload())
          .put("system", row.system().toString())
          .put("value", row.value())
          .put("ratio", row.ratio())
          .put("unit", row.unit().label())
          .put("runs", row.runs())
          .put("ratioTo", reference == null ? null : reference.name())
          .put("ratioToValue", reference == null ? null : reference.value())
          .put("target", target == null ? null : row.targetText())
          .put("bound", target == null ? null : target.bound())
          .put("boundOnRatio", target == null ? null : target.onRatio())
          .put("met", row.met())
          .put("failure", row.failure());
    }
    return array.toPrettyString() + "\n";
  }

  /**
   * Reads saved results. A later row takes the place of an earlier one of the same store, workload
   * and system. Each keeps the reference that it was measured beside.
   */
  public static List<Row> merged(List<Path> files) throws IOException {
    Map<String, Row> rows = new LinkedHashMap<>();
    for (Path file : files) {
      for (JsonNode saved : new ObjectMapper().readTree(file.toFile())) {
        Row row = row(saved);
        rows.put(Row.key(row.store(), row.workload(), row.system()), row);
      }
    }
    return List.copyOf(rows.values());
  }

  private static Row row(JsonNode saved) {
    return new Row(
        named(saved.required("store"), Store.values(), Store::id),
        saved.required("workload").asText(),
        named(saved.required("system"), Contender.values(), Contender::toString),
        named(saved.required("unit"), Unit.values(), Unit::label),
        saved.required("runs").asInt(),
        saved.hasNonNull("value") ? saved.get("value").asDouble() : null,
        saved.hasNonNull("ratioTo")
            ? new Reference(
                saved.get("ratioTo").asText(), saved.required("ratioToValue").asDouble())
            : null,
        saved.hasNonNull("bound")
            ? new Row.Target(
                saved.get("bound").asDouble(), saved.required("boundOnRatio").asBoolean())
            : null,
        saved.path("failure").textValue());
  }

  private static <T> T named(JsonNode name, T[] choices, Function<T, String> nameOf) {
    return Arrays.stream(choices)
        .filter(choice -> nameOf.apply(choice).equals(name.asText()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("unknown name " + name));
  }
}
