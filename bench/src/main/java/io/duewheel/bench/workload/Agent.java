package io.duewheel.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import io.duewheel.bench.agent.AgentMain;
import io.duewheel.bench.agent.Load;
import io.duewheel.bench.agent.Sightings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A process that holds one system. It outlasts many runs, and so stays warm. */
final class Agent implements AutoCloseable {
  private static final Duration LONGEST_CALL = Duration.ofMinutes(15);

  /** The JSON of a payload with a six-digit number and no padding. */
  private static final int BARE_PAYLOAD_BYTES = 44;

  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private final Contender contender;
  private final Process process;

  Agent(Contender contender, List<String> command) {
    this.contender = contender;
    try {
      process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new RunFailure("cannot start " + contender, e);
    }
  }

  Contender contender() {
    return contender;
  }

  void open(Database database, Setup setup) {
    // Random letters, so that a store gains little by compressing them.
    StringBuilder pad = new StringBuilder();
    new Random(1)
        .ints(setup.payloadBytes() - BARE_PAYLOAD_BYTES, 'a', 'z' + 1)
        .forEach(pad::appendCodePoint);
    call("open", new AgentMain.Opening(database, setup, pad.toString()));
  }

  /** Returns the seconds that the load took. */
  double enqueue(Load load) {
    return call("enqueue", load).asDouble() / 1e6;
  }

  /** Starts a worker for jobs numbered below {@code jobs}. */
  void work(int jobs) {
    call("work", jobs);
  }

  /** Waits until all jobs have run here, or for this long, and returns how many have. */
  int await(Duration longest) {
    return call("await", longest.toMillis()).asInt();
  }

  boolean isSettled() {
    return call("settled", "").asBoolean();
  }

  long unfinished() {
    return call("unfinished", "").asLong();
  }

  Sightings sightings() {
    return json.convertValue(call("sightings", ""), Sightings.class);
  }

  /** Stops the worker and lets go of the database. */
  void disconnect() {
    call("close", "");
  }

  Duration cpuTime() {
    return process
        .info()
        .totalCpuDuration()
        .orElseThrow(() -> new RunFailure("this system does not report CPU time"));
  }

  @Override
  public void close() {
    try {
      // An orderly exit lets a flight recording be written.
      process.getOutputStream().close();
      process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
    } catch (IOException gone) {
      // The failed call has been reported already.
    } finally {
      process.destroyForcibly();
      reader.shutdown();
    }
  }

  private JsonNode call(String name, Object argument) {
    try {
      Writer requests = process.outputWriter(UTF_8);
      requests.write(json.writeValueAsString(Map.of("call", name, "with", argument)) + "\n");
      requests.flush();
      String answer =
          reader.submit(this::readAnswer).get(LONGEST_CALL.toSeconds(), TimeUnit.SECONDS);
      if (answer == null) {
        throw new RunFailure("its process ended during '" + name + "'");
      }
      return json.readTree(answer);
    } catch (IOException | ExecutionException | TimeoutException e) {
      throw new RunFailure("no answer to '" + name + "'", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailure("interrupted", e);
    }
  }

  private @Nullable String readAnswer() throws IOException {
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(AgentMain.ANSWER)) {
        return line.substring(AgentMain.ANSWER.length());
      }
      System.err.println(line);
    }
    return null;
  }
}
