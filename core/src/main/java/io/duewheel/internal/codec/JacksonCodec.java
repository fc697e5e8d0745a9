package io.duewheel.internal.codec;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.duewheel.PayloadCodec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The built-in mapping. It passes over unknown fields, so that a payload can grow during a rolling
 * upgrade, but never makes a number up: a missing order id must not become order 0.
 */
final class JacksonCodec implements PayloadCodec {
  /** Built on first use, which spares programs that only pass {@link Json} the start-up time. */
  static final JacksonCodec INSTANCE = new JacksonCodec();

  private final ObjectMapper mapper =
      JsonMapper.builder(JsonLimits.newFactory())
          .addModules(new JavaTimeModule(), new Jdk8Module())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .build();

  @Override
  public byte[] encode(Object value) throws IOException {
    return mapper.writeValueAsBytes(value);
  }

  @Override
  public <P> @Nullable P decode(byte[] json, Class<P> type) throws IOException {
    return mapper.readValue(json, type);
  }
}
