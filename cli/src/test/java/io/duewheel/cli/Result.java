package io.duewheel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** What a command left behind. */
record Result(int status, String out, String err) {
  /** The stdout of a command that must have succeeded. */
  String ok() {
    assertThat(status).as(toString()).isZero();
    return out.strip();
  }

  JsonNode json() {
    try {
      return new ObjectMapper().readTree(ok());
    } catch (JsonProcessingException e) {
      throw new AssertionError(toString(), e);
    }
  }

  void failedInOneLine(int expectedStatus, String cause) {
    assertThat(status).as(toString()).isEqualTo(expectedStatus);
    assertThat(err).hasLineCount(1).contains(cause).doesNotContain("Exception");
  }
}
