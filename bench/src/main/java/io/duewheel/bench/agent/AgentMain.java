package io.duewheel.bench.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duewheel.bench.adapter.Adapter;
import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.adapter.Database;
import io.duewheel.bench.adapter.Setup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Answers requests of the form {@code {"call": NAME, "with": ARGUMENT}} until its input ends. Any
 * error ends the process.
 */
public final class AgentMain {
  /** Sets answers apart from whatever else prints to stdout, such as JFR. */
  public static final String ANSWER = "answer ";

  /** The argument of {@code open}. */
  public record Opening(Database database, Setup setup, String pad) {}

  private final ObjectMapper json = new ObjectMapper();
  private final Contender contender;
  private @Nullable Opening opening;
  private @Nullable Adapter adapter;
  private @Nullable CountingHandler handler;

  private AgentMain(Contender contender) {
    this.contender = contender;
  }

  @SuppressWarnings("CatchAndPrintStackTrace") // The parent shows our stderr.
  public static void main(String[] args) {
    int status = 0;
    try {
      new AgentMain(Contender.valueOf(args[0])).serve();
    } catch (Throwable e) {
      e.printStackTrace();
      status = 1;
    }
    System.exit(status); // Some systems leave threads behind.
  }

  private void serve() throws IOException, InterruptedException, ExecutionException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      JsonNode request = json.readTree(line);
      Object answer = answer(request.get("call").asText(), request.get("with"));
      System.out.println(ANSWER + json.writeValueAsString(answer));
    }
  }

  private Object answer(String call, JsonNode argument)
      throws IOException, InterruptedException, ExecutionException {
    if (call.equals("open")) {
      opening = json.treeToValue(argument, Opening.class);
      adapter = contender.open(opening.database(), opening.setup());
      return true;
    }
    Adapter system = requireNonNull(adapter, "not open");
    Opening run = requireNonNull(opening);
    return switch (call) {
      case "enqueue" ->
          new Producer(system, run.setup().kinds(), run.pad())
              .enqueue(json.treeToValue(argument, Load.class));
      case "work" -> {
        handler = new CountingHandler(run.setup(), argument.asInt());
        system.startWorker(handler);
        yield true;
      }
      case "await" -> requireNonNull(handler).await(argument.asLong());
      case "sightings" -> requireNonNull(handler).sightings();
      case "settled" -> system.isSettled();
      case "unfinished" -> system.unfinished();
      case "close" -> {
        system.close();
        yield true;
      }
      default -> throw new IllegalArgumentException("unknown call " + call);
    };
  }
}
