package io.duewheel.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.duewheel.Json;
import io.duewheel.PayloadCodec;
import io.duewheel.PermanentFailure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Maps payloads and results through the codec, within the limits. {@link Json} passes as it is. */
public final class Payloads {
  private final @Nullable PayloadCodec custom;

  public Payloads(@Nullable PayloadCodec custom) {
    this.custom = custom;
  }

  public byte[] encode(Object value) {
    if (value instanceof Json json) {
      return json.toString().getBytes(UTF_8);
    }
    try {
      if (custom != null) {
        return encode(Json.parse(new String(custom.encode(value), UTF_8)));
      }
      byte[] json = JacksonCodec.INSTANCE.encode(value);
      JsonLimits.checkSize(json.length);
      return json;
    } catch (IOException e) {
      if (e instanceof StreamConstraintsException
          || e.getCause() instanceof StreamConstraintsException) {
        throw JsonLimits.tooDeep(e);
      }
      throw new IllegalArgumentException(
          "cannot write " + value.getClass().getName() + " as JSON: " + cause(e), e);
    }
  }

  /** Throws {@link PermanentFailure} if the payload does not fit, as no retry would change that. */
  public <P> P decode(byte[] json, Class<P> type) {
    if (type == Json.class) {
      return type.cast(Json.parse(new String(json, UTF_8)));
    }
    P value;
    try {
      value = (custom != null ? custom : JacksonCodec.INSTANCE).decode(json, type);
    } catch (IOException | RuntimeException e) {
      throw doesNotFit(type, cause(e));
    }
    if (value == null) {
      throw doesNotFit(type, "it is null");
    }
    return value;
  }

  private static PermanentFailure doesNotFit(Class<?> type, String why) {
    return new PermanentFailure("the payload does not fit " + type.getName() + ": " + why);
  }

  private static String cause(Exception e) {
    if (e instanceof JsonProcessingException json) {
      // The place in a minified payload helps nobody; the path to the field stays.
      json.clearLocation();
    }
    return requireNonNullElse(e.getMessage(), e.toString());
  }
}
