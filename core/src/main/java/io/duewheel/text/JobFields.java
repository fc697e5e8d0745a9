package io.duewheel.text;

import static io.duewheel.text.Words.refusal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.duewheel.Backoff;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.OnConflict;
import io.duewheel.internal.codec.Ids;
import io.duewheel.text.JobObject.Prerequisite;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one job object, and knows which one it was at if that fails. */
final class JobFields {
  private static final List<String> NAMES =
      List.of(
          "type",
          "payload",
          "queue",
          "delay",
          "runAt",
          "key",
          "onConflict",
          "keepKeyFor",
          "group",
          "name",
          "after",
          "priority",
          "maxAttempts",
          "backoff",
          "timeout",
          "expiresAt");

  private final JsonParser parser;
  private final RecordedInput input;
  private final @Nullable ZoneId zone;

  /** These wait for the end of the object, since the type may come last. */
  private final Map<String, UnaryOperator<JobRequest>> settings = new LinkedHashMap<>();

  private @Nullable JobType<Json> type;
  private String queue = JobType.DEFAULT_QUEUE;
  private Json payload = Json.EMPTY_OBJECT;
  private @Nullable String ownName;
  private List<Prerequisite> after = List.of();
  private @Nullable String current;

  JobFields(JsonParser parser, RecordedInput input, @Nullable ZoneId zone) {
    this.parser = parser;
    this.input = input;
    this.zone = zone;
  }

  @Nullable String current() {
    return current;
  }

  /** Reads from the object's opening brace to its closing one. */
  JobObject read(int line, long number) throws IOException {
    Set<String> seen = new HashSet<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      current = name;
      if (!NAMES.contains(name)) {
        throw new IllegalArgumentException("unknown field; a job has " + String.join(", ", NAMES));
      }
      if (!seen.add(name)) {
        throw new IllegalArgumentException("it is given twice");
      }
      if (parser.nextToken() != JsonToken.VALUE_NULL || name.equals("payload")) {
        readValue(name);
      }
      current = null;
    }
    return new JobObject(request(), ownName, after, line, number);
  }

  private void readValue(String name) throws IOException {
    switch (name) {
      case "type" -> type = JobType.of(name(), Json.class);
      case "queue" -> queue = name();
      case "payload" -> payload = payload();
      case "key" -> set(name, JobRequest::key, name());
      case "group" -> set(name, JobRequest::group, name());
      case "name" -> ownName = ownName();
      case "after" -> after = prerequisites();
      case "delay" -> set(name, JobRequest::delay, duration());
      case "runAt" -> set(name, JobRequest::runAt, time());
      case "onConflict" ->
          set(name, JobRequest::onConflict, Words.parse(OnConflict.class, scalar()));
      case "keepKeyFor" -> set(name, JobRequest::keepKeyFor, duration());
      case "priority" -> set(name, JobRequest::priority, wholeNumber());
      case "maxAttempts" -> set(name, JobRequest::maxAttempts, wholeNumber());
      case "backoff" -> set(name, JobRequest::backoff, backoff());
      case "timeout" -> set(name, JobRequest::timeout, duration());
      case "expiresAt" -> set(name, JobRequest::expiresAt, time());
      default -> throw new AssertionError(name);
    }
  }

  private <V> void set(String name, BiFunction<JobRequest, V, JobRequest> setter, V value) {
    settings.put(name, request -> setter.apply(request, value));
  }

  private JobRequest request() {
    current = "type";
    if (type == null) {
      throw new IllegalArgumentException("it is missing");
    }
    current = "runAt";
    if (settings.containsKey("delay") && settings.containsKey("runAt")) {
      throw new IllegalArgumentException("give delay or runAt, not both");
    }
    current = "queue";
    JobRequest request = type.inQueue(queue).job(payload);
    for (Map.Entry<String, UnaryOperator<JobRequest>> setting : settings.entrySet()) {
      current = setting.getKey();
      request = setting.getValue().apply(request);
    }
    return request;
  }

  private Json payload() throws IOException {
    long start = parser.currentTokenLocation().getByteOffset();
    parser.skipChildren().finishToken();
    return Json.parse(input.text(start, parser.currentLocation().getByteOffset()));
  }

  /** An order number may come as a JSON integer. Any other number has several spellings. */
  private String name() throws IOException {
    if (!parser.hasToken(JsonToken.VALUE_STRING) && !parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      throw new IllegalArgumentException("it must be a string");
    }
    return parser.getText();
  }

  /** In {@code after}, a number is an index and an id is a stored job, so a name can be neither. */
  private String ownName() throws IOException {
    if (!parser.hasToken(JsonToken.VALUE_STRING) || Ids.parse(parser.getText()) != null) {
      throw new IllegalArgumentException("it must be a string, and not one shaped like an id");
    }
    return parser.getText();
  }

  private List<Prerequisite> prerequisites() throws IOException {
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      return List.of(prerequisite());
    }
    List<Prerequisite> entries = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      entries.add(prerequisite());
    }
    return entries;
  }

  private Prerequisite prerequisite() throws IOException {
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return new Prerequisite.AtIndex(wholeNumber());
    }
    if (!parser.hasToken(JsonToken.VALUE_STRING)) {
      throw new IllegalArgumentException("an entry must be a job's name, id or index");
    }
    String text = parser.getText();
    return Ids.parse(text) != null ? new Prerequisite.Stored(text) : new Prerequisite.Named(text);
  }

  private String scalar() throws IOException {
    if (!parser.currentToken().isScalarValue()) {
      throw new IllegalArgumentException("it must be a string or a number");
    }
    return parser.getText();
  }

  private Duration duration() throws IOException {
    return Durations.parse(scalar());
  }

  private Instant time() throws IOException {
    return Times.parse(scalar(), zone);
  }

  private int wholeNumber() throws IOException {
    String text = scalar();
    try {
      return Integer.parseInt(text.strip().replaceFirst("\\.0+$", ""));
    } catch (NumberFormatException e) {
      throw refusal(text, "is not a whole number in range");
    }
  }

  private Backoff backoff() throws IOException {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      return Backoff.from(duration());
    }
    Map<String, Duration> parts = new HashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      if (!Set.of("first", "cap").contains(name) || parts.put(name, duration()) != null) {
        throw refusal(name, "is unknown or given twice; a backoff has first and cap");
      }
    }
    Duration first = parts.get("first");
    Duration cap = parts.get("cap");
    if (first == null) {
      throw new IllegalArgumentException("'first' is missing");
    }
    return cap == null ? Backoff.from(first) : new Backoff(first, cap);
  }
}
