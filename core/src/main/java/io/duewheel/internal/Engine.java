package io.duewheel.internal;

import io.duewheel.Action;
import io.duewheel.Controls;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.IdSequence;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobRequest;
import io.duewheel.OnConflict;
import io.duewheel.Outcome;
import io.duewheel.Page;
import io.duewheel.QueueStats;
import io.duewheel.Retention;
import io.duewheel.Schedules;
import io.duewheel.StoreInfo;
import io.duewheel.Tally;
import io.duewheel.Why;
import io.duewheel.Worker;
import io.duewheel.WorkerBuilder;
import io.duewheel.WorkerInfo;
import io.duewheel.internal.codec.Ids;
import io.duewheel.internal.codec.Payloads;
import io.duewheel.internal.commit.SharedCommits;
import io.duewheel.internal.lifecycle.Actions;
import io.duewheel.internal.lifecycle.Enqueue;
import io.duewheel.internal.lifecycle.Explainer;
import io.duewheel.internal.lifecycle.Graph;
import io.duewheel.internal.lifecycle.JobViews;
import io.duewheel.internal.lifecycle.OrderedGroups;
import io.duewheel.internal.lifecycle.RetentionSetting;
import io.duewheel.internal.lifecycle.Target;
import io.duewheel.internal.limit.ControlPanel;
import io.duewheel.internal.limit.Rules;
import io.duewheel.internal.query.BulkAction;
import io.duewheel.internal.query.Counting;
import io.duewheel.internal.query.Listing;
import io.duewheel.internal.schedule.ScheduleBook;
import io.duewheel.internal.upkeep.Reclaimer;
import io.duewheel.internal.upkeep.Roster;
import io.duewheel.internal.worker.RunningWorker;
import io.duewheel.internal.worker.WorkerSettings;
import io.duewheel.store.Store;
import io.duewheel.store.StoreSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Implements the public API by handing each call to the part that decides it. */
public final class Engine implements Duewheel {
  private final Services services;
  private final SharedCommits sharedCommits;
  private final Listing listing;
  private final Set<RunningWorker> workers = ConcurrentHashMap.newKeySet();

  /** Guarded by {@link #workers}. */
  private boolean closing;

  public Engine(Store store, Payloads payloads) {
    services = Services.on(store, payloads);
    sharedCommits = new SharedCommits(services.committer());
    listing = new Listing(store, services.shelves());
  }

  @Override
  public Enqueued enqueue(JobRequest request) {
    if (request.hasPrerequisites()) {
      return enqueueWithChores(List.of(prepare(request))).get(0);
    }
    return mayLeaveChores(request)
        ? services.chores().run(prepare(request), sharedCommits::run)
        : sharedCommits.run(prepare(request));
  }

  @Override
  public List<Enqueued> enqueueAll(List<JobRequest> requests) {
    List<Enqueue> enqueues = new ArrayList<>(requests.size());
    for (JobRequest request : requests) {
      try {
        enqueues.add(prepare(request));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "job at index " + enqueues.size() + ": " + e.getMessage(), e);
      }
    }
    return requests.stream().anyMatch(Engine::mayLeaveChores)
        ? enqueueWithChores(enqueues)
        : services.committer().runAll(enqueues);
  }

  /** A replacement can cancel the key's holder, and with it that job's dependents. */
  private static boolean mayLeaveChores(JobRequest request) {
    return request.hasPrerequisites() || request.onConflict() == OnConflict.REPLACE;
  }

  private List<Enqueued> enqueueWithChores(List<Enqueue> enqueues) {
    Optional<Graph> graph = Graph.among(enqueues);
    Graph.requireKnown(services.store(), enqueues);
    return graph.isPresent()
        ? services.chores().run(graph.get(), services.committer()::run)
        : services.chores().runAll(enqueues);
  }

  private Enqueue prepare(JobRequest request) {
    byte[] payload = services.payloads().encode(request.payload());
    UUID id = request.id() != null ? Ids.require(request.id()) : services.ids().next();
    return new Enqueue(services.lifecycle(), id, request, payload);
  }

  @Override
  public IdSequence newIds() {
    return new IdSequence(services.ids().startOfSequence().toString());
  }

  @Override
  public Outcome act(JobRef job, Action action) {
    Actions actions = new Actions(services.lifecycle(), action);
    Target target = resolve(job);
    return services
        .chores()
        .run(draft -> actions.apply(draft, target), sharedCommits::run)
        .orThrow();
  }

  @Override
  public Tally actOnAll(JobQuery query, Action action, double perSecond, Consumer<Tally> progress) {
    Actions actions = new Actions(services.lifecycle(), action);
    return new BulkAction(listing, services.chores(), actions).run(query, perSecond, progress);
  }

  @Override
  public Optional<Job> find(JobRef job) {
    Target target = resolve(job);
    return services
        .committer()
        .run(draft -> target.find(draft).map(found -> JobViews.of(found, draft.now())));
  }

  private Target resolve(JobRef job) {
    return Target.of(job, services.shelves()::freshLanes);
  }

  @Override
  public Page list(JobQuery query) {
    Listing.Found found = listing.page(query);
    return new Page(
        found.jobs().stream().map(job -> JobViews.of(job, found.now())).toList(), found.cursor());
  }

  @Override
  public Stream<Job> stream(JobQuery query) {
    return listing
        .pages(query)
        .flatMap(page -> page.jobs().stream().map(job -> JobViews.of(job, page.now())));
  }

  @Override
  public List<QueueStats> stats() {
    return new Counting(services.store(), services.shelves())
        .queues(services.committer().run(Rules::read));
  }

  @Override
  public Optional<Why> why(String id) {
    return Optional.ofNullable(Ids.parse(id)).flatMap(new Explainer(services)::why);
  }

  @Override
  public Stream<Job> groupBlockers() {
    return OrderedGroups.blockers(services.store());
  }

  @Override
  public List<WorkerInfo> workers() {
    return Roster.live(services.store(), services.shelves().now());
  }

  @Override
  public Controls controls() {
    return new ControlPanel(services);
  }

  @Override
  public Schedules schedules() {
    return new ScheduleBook(services);
  }

  @Override
  public WorkerBuilder worker() {
    return new WorkerBuilder(this::startWorker);
  }

  private Worker startWorker(WorkerSettings settings) {
    synchronized (workers) {
      if (closing) {
        throw StoreSettings.closed(info().url());
      }
      RunningWorker worker = new RunningWorker(services, settings, workers::remove);
      workers.add(worker);
      worker.start();
      return worker;
    }
  }

  @Override
  public int reclaim() {
    return Reclaimer.reclaimExpired(services, job -> {});
  }

  @Override
  public Retention retention() {
    return services.committer().run(services.retention()::read);
  }

  @Override
  public void setRetention(Retention retention) {
    services.committer().run(draft -> RetentionSetting.write(draft, retention));
    services.retention().forget();
  }

  @Override
  public StoreInfo info() {
    return services.store().info();
  }

  @Override
  public void close() {
    synchronized (workers) {
      closing = true;
    }
    List<RunningWorker> running = List.copyOf(workers);
    running.forEach(RunningWorker::beginShutdown);
    if (running.stream().anyMatch(RunningWorker::ownsCurrentThread)) {
      // A handler cannot wait for its own worker, which needs the store until it has shut down.
      new Thread(this::close, "duewheel-close").start();
      return;
    }
    running.forEach(Worker::close);
    services.store().close();
  }
}
