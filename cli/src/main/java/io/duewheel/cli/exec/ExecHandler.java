package io.duewheel.cli.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.duewheel.Handler;
import io.duewheel.Json;
import io.duewheel.PermanentFailure;
import io.duewheel.RunningJob;
import io.duewheel.TemporaryFailure;
import io.duewheel.cli.terminal.Terminal;
import io.duewheel.text.Times;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;

/**
 * Runs the operator's command line for a job. Nothing of the job ever becomes part of that line.
 */
public final class ExecHandler implements Handler<Json> {
  /** {@code EX_DATAERR} of sysexits.h. */
  private static final int FAILED_FOR_GOOD = 65;

  private final String command;
  private final Terminal terminal;
  private final boolean mayUseStdout;

  // Pipes block and ignore interrupts, so the handler's own thread never touches one.
  private final Executor pipes =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "duewheel-pipe");
            thread.setDaemon(true);
            return thread;
          });

  /**
   * Describes the handler.
   *
   * @param mayUseStdout false sends the command's stdout to stderr
   */
  public ExecHandler(String command, Terminal terminal, boolean mayUseStdout) {
    this.command = command;
    this.terminal = terminal;
    this.mayUseStdout = mayUseStdout;
  }

  @Override
  public void handle(RunningJob<Json> job) throws IOException, InterruptedException {
    Json payload = job.payload();
    ProcessBuilder builder = ProcessTree.of(command);
    describe(job, builder.environment());
    Process process = builder.start();
    Tail errors = new Tail();
    pipes.execute(() -> feed(process, payload));
    CompletableFuture<Void> output =
        CompletableFuture.allOf(
            pump(
                process.getInputStream(),
                (bytes, count) -> terminal.relay(mayUseStdout, bytes, count)),
            pump(
                process.getErrorStream(),
                (bytes, count) -> {
                  errors.add(bytes, count);
                  terminal.relay(false, bytes, count);
                }));
    try {
      process.waitFor();
    } catch (InterruptedException e) {
      ProcessTree.end(process.toHandle());
      throw e;
    }
    // Something left in the background may hold the pipes open for good.
    output.completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
    judge(process.exitValue(), errors.text());
  }

  private static void judge(int status, String errors) {
    String error = "exit " + status + (errors.isEmpty() ? "" : ": " + errors);
    if (status == FAILED_FOR_GOOD) {
      throw new PermanentFailure(error);
    }
    if (status != 0) {
      throw new TemporaryFailure(error);
    }
  }

  private static void describe(RunningJob<Json> job, Map<String, String> environment) {
    environment.put("DUEWHEEL_JOB_ID", job.id());
    environment.put("DUEWHEEL_JOB_TYPE", job.type());
    environment.put("DUEWHEEL_JOB_QUEUE", job.queue());
    environment.put("DUEWHEEL_JOB_KEY", requireNonNullElse(job.key(), ""));
    environment.put("DUEWHEEL_JOB_ATTEMPT", String.valueOf(job.attempt()));
    environment.put("DUEWHEEL_JOB_DUE_AT", Times.format(job.dueAt()));
    environment.put("DUEWHEEL_JOB_GROUP", requireNonNullElse(job.group(), ""));
    Instant tick = job.scheduledFor();
    environment.put("DUEWHEEL_JOB_SCHEDULED_FOR", tick == null ? "" : Times.format(tick));
    // The launcher changes the locale for the JVM's sake alone.
    String locale = System.getProperty("duewheel.callersLcAll");
    if (locale != null) {
      environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
  }

  private static void feed(Process process, Json payload) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write((payload + "\n").getBytes(UTF_8));
    } catch (IOException expected) {
      // A command is free to exit without reading its payload.
    }
  }

  private CompletableFuture<Void> pump(InputStream pipe, ObjIntConsumer<byte[]> sink) {
    return CompletableFuture.runAsync(
        () -> {
          byte[] buffer = new byte[8192];
          try (pipe) {
            for (int count = pipe.read(buffer); count > 0; count = pipe.read(buffer)) {
              sink.accept(buffer, count);
            }
          } catch (IOException expected) {
            // The exit status decides the outcome, with or without the rest of the output.
          }
        },
        pipes);
  }
}
