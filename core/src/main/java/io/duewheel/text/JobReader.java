package io.duewheel.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.duewheel.InputLimits;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads job objects from UTF-8: one, several in a row (JSON Lines), or an array of them. It holds
 * one job in memory at a time.
 */
public final class JobReader implements Closeable {
  private static final String NOT_UTF_8 = "this is not valid UTF-8; save the text as UTF-8";

  // RecordedInput bounds all lengths. A payload sits two levels down, in a job in an array.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(InputLimits.NESTING + 2)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final RecordedInput input;
  private final JsonParser parser;
  private final @Nullable ZoneId zone;
  private boolean array;
  private long count;
  private int jobLine;

  /**
   * Reads from a stream, which stays the caller's to close.
   *
   * @param zone where times with no offset are meant; without it, they are refused
   */
  public JobReader(InputStream source, @Nullable ZoneId zone) throws IOException {
    this.input = new RecordedInput(source);
    this.zone = zone;
    try {
      this.parser = FACTORY.createParser(input);
    } catch (CharConversionException e) {
      throw new InvalidJobException(1, 0, null, NOT_UTF_8, e);
    }
  }

  /**
   * The next job, or null at the end.
   *
   * @throws InvalidJobException naming the line and the field
   */
  public @Nullable JobObject next() throws IOException {
    JobFields fields = new JobFields(parser, input, zone);
    jobLine = 0;
    try {
      if (!advanceToJob()) {
        return null;
      }
      JobObject job = fields.read(jobLine, number());
      count++;
      return job;
    } catch (IllegalArgumentException e) {
      throw invalid(String.valueOf(e.getMessage()), fields.current(), e);
    } catch (CharacterCodingException e) {
      throw invalid(NOT_UTF_8, fields.current(), e);
    } catch (StreamConstraintsException e) {
      throw invalid(
          "it is nested deeper than the limit of " + InputLimits.NESTING, fields.current(), e);
    } catch (JsonProcessingException e) {
      throw invalid(describe(e), fields.current(), e);
    }
  }

  /** Whether the jobs read so far came in an array. */
  public boolean isArray() {
    return array;
  }

  private boolean advanceToJob() throws IOException {
    // Jackson reads UTF-16 through a decoder, and then has no byte offsets to cut payloads at.
    long offset = parser.currentLocation().getByteOffset();
    if (offset < 0) {
      throw new CharacterCodingException();
    }
    input.forgetBefore(offset);
    JsonToken token = parser.nextToken();
    if (token == JsonToken.START_ARRAY && count == 0 && !array) {
      array = true;
      token = parser.nextToken();
    }
    if (token == JsonToken.END_ARRAY && parser.nextToken() != null) {
      throw new IllegalArgumentException("more follows the array of jobs");
    }
    if (token == null || token == JsonToken.END_ARRAY) {
      return false;
    }
    jobLine = parser.currentTokenLocation().getLineNr();
    if (token != JsonToken.START_OBJECT) {
      throw new IllegalArgumentException(
          "a job must be an object, such as {\"type\":\"send-email\"}");
    }
    return true;
  }

  /** Jackson's words, less its advice on Java settings and its own account of the place. */
  private String describe(JsonProcessingException e) {
    String problem = e.getOriginalMessage();
    if (problem.startsWith("Invalid UTF-8")) {
      return NOT_UTF_8;
    }
    return "malformed JSON at line %s, column %s: %s"
        .formatted(
            parser.currentLocation().getLineNr(),
            parser.currentLocation().getColumnNr(),
            problem.replaceFirst(
                "(?s)( \\([^(]*\\[Source: |: enable `| \\(not recognized| \\(consider).*", ""));
  }

  /** Names the line where the job starts: a missing brace only shows on a later one. */
  private InvalidJobException invalid(String problem, @Nullable String field, Exception cause) {
    int line = jobLine > 0 ? jobLine : Math.max(1, parser.currentLocation().getLineNr());
    return new InvalidJobException(line, number(), field, problem, cause);
  }

  private long number() {
    return array ? count + 1 : 0;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
