package io.duewheel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.duewheel.internal.codec.JsonLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * One valid JSON value, kept as text with its digits, escapes and key order. Only the space between
 * tokens is dropped.
 */
public final class Json {
  public static final Json EMPTY_OBJECT = new Json("{}");

  private static final JsonFactory FACTORY = JsonLimits.newFactory();

  private final String text;

  private Json(String text) {
    this.text = text;
  }

  /** Checks the text, and refuses it if it is malformed or past the {@link InputLimits}. */
  public static Json parse(String text) {
    String compact = compact(text);
    JsonLimits.checkSize(compact.getBytes(UTF_8).length);
    validate(text);
    return new Json(compact);
  }

  private static void validate(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException("malformed JSON: it is empty");
      }
      parser.skipChildren();
      parser.finishToken();
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException("malformed JSON: more follows the first value");
      }
    } catch (StreamConstraintsException e) {
      throw JsonLimits.tooDeep(e);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("malformed JSON" + JsonLimits.describe(e), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String compact(String text) {
    StringBuilder compact = new StringBuilder(Math.min(text.length(), InputLimits.PAYLOAD_BYTES));
    boolean inString = false;
    boolean escaped = false;
    for (int i = 0; i < text.length() && compact.length() <= InputLimits.PAYLOAD_BYTES; ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
        // UTF-8 cannot hold a lone surrogate, but its escape means the same.
        compact.append("\\u").append(Integer.toHexString(c));
      } else if (inString || c > ' ') {
        compact.appendCodePoint(c);
      }
      inString ^= c == '"' && !escaped;
      escaped = c == '\\' && !escaped;
    }
    return compact.toString();
  }

  /** The JSON text. */
  @Override
  public String toString() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Json json && text.equals(json.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
