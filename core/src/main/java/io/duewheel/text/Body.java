package io.duewheel.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.duewheel.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object to send. It needs no object mapper, which is slow to start. */
public final class Body {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  /**
   * Adds a field: a string, number, boolean, null, {@link Json} (as it is), time (ISO 8601),
   * duration (seconds), enum (its word), body, or a collection of these.
   */
  public Body with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** The JSON text, on one line. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(json, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Body body) {
      json.writeStartObject();
      for (Map.Entry<String, @Nullable Object> field : body.fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        write(json, element);
      }
      json.writeEndArray();
    } else if (value instanceof Json verbatim) {
      json.writeRawValue(verbatim.toString());
    } else if (value instanceof Instant time) {
      json.writeString(Times.format(time));
    } else if (value instanceof Duration duration) {
      json.writeNumber(Seconds.of(duration).stripTrailingZeros().toPlainString());
    } else if (value instanceof Enum<?> constant) {
      json.writeString(Words.of(constant));
    } else {
      json.writeObject(value);
    }
  }
}
