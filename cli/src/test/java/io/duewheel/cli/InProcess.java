package io.duewheel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;

/** Runs commands on a store within this JVM. */
record InProcess(String store) {
  Result run(String... args) {
    return withInput("", args);
  }

  /** Takes arguments that hold no spaces, as one line. */
  Result line(String line) {
    return run(line.split(" ", -1));
  }

  Result withInput(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Cli cli =
        new Cli(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            Map.of("DUEWHEEL_STORE", store));
    return new Result(cli.run(args), out.toString(UTF_8), err.toString(UTF_8));
  }

  String field(String id, String pointer) {
    return run("show", id, "--json").json().at(pointer).asText();
  }

  long count(String state) {
    return line("stats --json").json().at("/queues/0/" + state).asLong();
  }
}
