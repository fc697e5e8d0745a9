package io.duewheel.bench.adapter;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RScheduledExecutorService;
import org.redisson.api.RedissonClient;
import org.redisson.api.WorkerOptions;
import org.redisson.config.Config;

/** Redisson's scheduled executor with 64 workers. */
public final class RedissonAdapter implements Adapter {
  // A task comes back deserialized, with no reference to anything of ours.
  private static volatile @Nullable Consumer<Payload> currentHandler;

  private final RedissonClient client;
  private final RScheduledExecutorService executor;

  RedissonAdapter(Database database) {
    Config config = new Config();
    config.useSingleServer().setAddress("redis://" + URI.create(database.url()).getAuthority());
    client = Redisson.create(config);
    executor = client.getExecutorService("jobs");
  }

  /** Called by {@link RedissonTask}. */
  public static void handle(Payload payload) {
    requireNonNull(currentHandler).accept(payload);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The handler records the job's run.
  public void enqueue(Draft job) {
    RedissonTask task = new RedissonTask(job.payload());
    if (job.runAt() == null) {
      executor.execute(task);
    } else {
      long delay = Math.max(0, job.runAt().toEpochMilli() - System.currentTimeMillis());
      executor.schedule(task, delay, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void enqueueAll(List<Draft> jobs) {
    if (jobs.get(0).runAt() == null) {
      executor.execute(
          jobs.stream().map(job -> new RedissonTask(job.payload())).toArray(Runnable[]::new));
    } else {
      jobs.forEach(this::enqueue); // Its bulk call takes no due times.
    }
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    currentHandler = handler;
    executor.registerWorkers(WorkerOptions.defaults().workers(64));
  }

  @Override
  public long unfinished() {
    return executor.getTaskCount();
  }

  @Override
  public void close() {
    client.shutdown(0, 2, TimeUnit.SECONDS);
  }
}
