package io.duewheel;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * An open store of jobs: enqueue, look, act, and start workers. One instance serves a whole
 * application and is safe to share between threads.
 *
 * <pre>{@code
 * try (Duewheel jobs = Duewheel.open("sqlite:shop.db")) {
 *   Worker worker = jobs.worker().handle(CANCEL_ORDER, job -> cancel(job.payload())).start();
 *   jobs.enqueue(CANCEL_ORDER.job(order).key("10086").delay(Duration.ofMinutes(30)));
 *   worker.awaitShutdown();
 * }
 * }</pre>
 *
 * <p>Bad input throws {@link IllegalArgumentException} before anything is stored. A store that
 * stays out of reach throws {@link StoreException} in bounded time.
 */
public interface Duewheel extends AutoCloseable {

  /** Opens the store at a URL such as {@code sqlite:shop.db}, and creates its tables if needed. */
  static Duewheel open(String url) {
    return builder().open(url);
  }

  /** Opens the store in the database behind a data source, which stays the caller's to close. */
  static Duewheel open(DataSource dataSource) {
    return builder().open(dataSource);
  }

  /** Starts to open a store with settings other than the defaults. */
  static DuewheelBuilder builder() {
    return new DuewheelBuilder();
  }

  /** Stores a job. Calls that arrive together share one commit. */
  Enqueued enqueue(JobRequest request);

  /**
   * Stores many jobs, in order. All are checked before the first is stored, but a long list takes
   * several commits: give each job an {@linkplain JobRequest#id(String) id} to make it safe to
   * repeat a call that failed midway. If jobs of the list name each other as prerequisites, it is
   * one commit, and a prerequisite moves ahead of the first job that names it.
   */
  List<Enqueued> enqueueAll(List<JobRequest> requests);

  /** Makes ids for jobs that the caller wants to name before it enqueues them. */
  IdSequence newIds();

  /** Applies an action to one job. A normal race is an outcome, not an exception. */
  Outcome act(JobRef job, Action action);

  /**
   * Applies an action, once, to each job that matches and was enqueued before this call.
   *
   * @param perSecond the most jobs to act on in a second, or {@link Double#POSITIVE_INFINITY}
   * @param progress told the running totals after each commit
   */
  Tally actOnAll(JobQuery query, Action action, double perSecond, Consumer<Tally> progress);

  /** Cancels the job with this id. See {@link Action#cancel()}. */
  default Outcome cancel(String id) {
    return act(JobRef.id(id), Action.cancel());
  }

  /** Cancels the job that holds this key, and any dead jobs that held it. */
  default Outcome cancel(JobType<?> type, String key) {
    return act(JobRef.key(type, key), Action.cancel());
  }

  /** Gives the job with this id a new due time. */
  default Outcome reschedule(String id, Due due) {
    return act(JobRef.id(id), Action.reschedule(due));
  }

  /** Gives the job that holds this key a new due time. */
  default Outcome reschedule(JobType<?> type, String key, Due due) {
    return act(JobRef.key(type, key), Action.reschedule(due));
  }

  /** Runs a failed job again. See {@link Action#retry()}. */
  default Outcome retry(String id) {
    return act(JobRef.id(id), Action.retry());
  }

  /** Removes a job. See {@link Action#delete()}. */
  default Outcome delete(String id) {
    return act(JobRef.id(id), Action.delete());
  }

  /** Looks a job up. A key finds its unfinished holder, or else the last job that held it. */
  Optional<Job> find(JobRef job);

  /** Looks up the job with this id. */
  default Optional<Job> find(String id) {
    return find(JobRef.id(id));
  }

  /**
   * Reads one page of jobs, state by state in the order of {@link JobState}: unfinished jobs by due
   * time, finished ones newest first. A page examines a bounded number of jobs, so a selective
   * filter can give a short or empty page that still has a cursor.
   */
  Page list(JobQuery query);

  /** Reads every matching job, a page at a time as the stream is consumed. */
  Stream<Job> stream(JobQuery query);

  /** Counts the jobs of each queue, in order of name. */
  List<QueueStats> stats();

  /** Says why the job with this id is not running. Empty if there is no such job. */
  Optional<Why> why(String id);

  /**
   * For each ordered group that is held up, the job at its head: one that is dead, blocked or not
   * yet due, with others behind it. They are read a page at a time, by queue and group.
   */
  Stream<Job> groupBlockers();

  /** The workers that are live, in any process. */
  List<WorkerInfo> workers();

  /** Pauses, limits and the order of groups. */
  Controls controls();

  Schedules schedules();

  /** Starts to describe a worker. */
  WorkerBuilder worker();

  /** Takes back every expired lease now, and says how many. Workers do this by themselves. */
  int reclaim();

  /** How long this store keeps succeeded and cancelled jobs. */
  Retention retention();

  /** Changes the retention in the store. Other processes follow within a few seconds. */
  void setRetention(Retention retention);

  /** What this is connected to. */
  StoreInfo info();

  /** Shuts down this instance's workers gracefully, then lets go of the store. */
  @Override
  void close();
}
