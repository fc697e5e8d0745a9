package io.duewheel.internal.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import io.duewheel.InputLimits;

/** Holds Jackson to Duewheel's limits and no others, and words its errors for users. */
public final class JsonLimits {
  private JsonLimits() {}

  public static JsonFactory newFactory() {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(InputLimits.NESTING)
                .maxNumberLength(InputLimits.PAYLOAD_BYTES)
                .maxNameLength(InputLimits.PAYLOAD_BYTES)
                .build())
        .streamWriteConstraints(
            StreamWriteConstraints.builder().maxNestingDepth(InputLimits.NESTING).build())
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .build();
  }

  public static void checkSize(int bytes) {
    if (bytes > InputLimits.PAYLOAD_BYTES) {
      throw new IllegalArgumentException("the JSON is larger than the limit of 1 MiB");
    }
  }

  public static IllegalArgumentException tooDeep(Exception cause) {
    return new IllegalArgumentException(
        "the JSON is nested deeper than the limit of " + InputLimits.NESTING, cause);
  }

  /** The place and the cause of an error, as {@code " at line 1, column 2: ..."}. */
  public static String describe(JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    return place
        + ": "
        + e.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting) at .*", "");
  }
}
