package io.duewheel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.InputLimits;
import io.duewheel.Json;
import io.duewheel.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** A payload given on the command line, or on stdin. */
final class PayloadArgument {
  static final String STDIN = "-";
  static final String HELP = "JSON, or - to read it from stdin. Default: {}.";

  /** Room for the largest payload with generous indentation. */
  private static final int MOST_STDIN_BYTES = 8 * InputLimits.PAYLOAD_BYTES;

  private PayloadArgument() {}

  static Json read(String argument, Terminal terminal) throws IOException {
    if (!argument.equals(STDIN)) {
      return Json.parse(argument);
    }
    byte[] bytes = terminal.in().readNBytes(MOST_STDIN_BYTES);
    Subcommand.refuseIf(
        bytes.length == MOST_STDIN_BYTES, "the payload is larger than the limit of 1 MiB");
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return Json.parse(text.replaceFirst("^\uFEFF", ""));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the payload is not valid UTF-8", e);
    }
  }
}
