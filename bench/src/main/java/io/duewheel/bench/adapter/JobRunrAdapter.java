package io.duewheel.bench.adapter;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.jobs.states.StateName;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;
import org.jobrunr.utils.mapper.jackson.JacksonJsonMapper;
import org.jspecify.annotations.Nullable;

/**
 * JobRunr with 256 workers and its shortest poll interval. Public, since JobRunr reflects on it.
 */
public final class JobRunrAdapter implements Adapter {
  private final HikariDataSource pool;
  private final StorageProvider storage;
  private final JobRequestScheduler scheduler;
  private final CountHandler countHandler = new CountHandler();

  /** A job as JobRunr stores it. */
  public record Count(int n, long due, String pad) implements JobRequest {
    @Override
    public Class<CountHandler> getJobRequestHandler() {
      return CountHandler.class;
    }
  }

  /** Passes jobs on to the run's handler. */
  public static final class CountHandler implements JobRequestHandler<Count> {
    private volatile @Nullable Consumer<Payload> handler;

    @Override
    public void run(Count job) {
      requireNonNull(handler).accept(new Payload(job.n(), job.due(), job.pad()));
    }
  }

  JobRunrAdapter(Database database) {
    pool = new HikariDataSource(Pools.configure(database));
    storage = SqlStorageProviderFactory.using(pool);
    scheduler =
        JobRunr.configure()
            .useJsonMapper(new JacksonJsonMapper())
            .useJobActivator(
                new JobActivator() {
                  @Override
                  public <T> T activateJob(Class<T> type) {
                    return type.cast(countHandler);
                  }
                })
            .useStorageProvider(storage)
            .useBackgroundJobServer(
                BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                    .andWorkerCount(256)
                    .andPollIntervalInSeconds(5),
                false)
            .initialize()
            .getJobRequestScheduler();
  }

  @Override
  public void enqueue(Draft job) {
    if (job.runAt() == null) {
      scheduler.enqueue(request(job));
    } else {
      scheduler.schedule(job.runAt(), request(job));
    }
  }

  @Override
  public void enqueueAll(List<Draft> jobs) {
    if (jobs.get(0).runAt() == null) {
      scheduler.enqueue(jobs.stream().map(JobRunrAdapter::request));
    } else {
      jobs.forEach(this::enqueue); // Its bulk call takes no due times.
    }
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    countHandler.handler = handler;
    JobRunr.getBackgroundJobServer().start();
  }

  @Override
  public long unfinished() {
    return Stream.of(StateName.SCHEDULED, StateName.ENQUEUED, StateName.PROCESSING)
        .mapToLong(storage::countJobs)
        .sum();
  }

  @Override
  public void close() {
    JobRunr.destroy();
    pool.close();
  }

  private static Count request(Draft job) {
    return new Count(job.payload().n(), job.payload().due(), job.payload().pad());
  }
}
