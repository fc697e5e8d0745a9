package io.duewheel.internal.worker;

import io.duewheel.StoreException;
import io.duewheel.Worker;
import io.duewheel.internal.Services;
import io.duewheel.internal.commit.SharedCommits;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.internal.upkeep.ChoreRunner;
import io.duewheel.internal.upkeep.DueRecords;
import io.duewheel.internal.upkeep.Housekeeper;
import io.duewheel.internal.upkeep.Reclaimer;
import io.duewheel.store.StoredJob;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a worker's parts together, starts them, and shuts them down in order. */
public final class RunningWorker implements Worker {
  private static final Logger log = LoggerFactory.getLogger(RunningWorker.class);

  /** How long a shutdown waits for a handler that ignores its interrupt. */
  private static final long DEAF_HANDLER_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final long CHECK_MILLIS = 5;

  private final Services services;
  private final WorkerSettings settings;
  private final Consumer<RunningWorker> afterShutdown;
  private final String name;
  private final Timers timers = new Timers();
  private final Loop renewLoop = new Loop("renew leases", timers);
  private final Loop settleLoop = new Loop("store outcomes", timers);
  private final Loop reclaimLoop = new Loop("reclaim leases", timers);
  private final Loop tidyLoop = new Loop("apply retention", timers);
  private final Loop permitLoop = new Loop("renew permits", timers);
  private final Loop recordLoop = new Loop("fire schedules", timers);
  private final Loop choreLoop = new Loop("release jobs", timers);
  private final Loop reportLoop = new Loop("report in", timers);
  private final Throttle throttle;
  private final Heartbeat heartbeat;
  private final ChoreRunner chores;
  private final Listeners listeners;
  private final Renewer renewer;
  private final Settler settler;
  private final Stock stock;
  private final Claimer claimer;
  private final Map<Runner, Thread> runners = new HashMap<>();
  private final Set<Thread> ownThreads = ConcurrentHashMap.newKeySet();
  private final CountDownLatch shutdownBegun = new CountDownLatch(1);
  private final CompletableFuture<Worker> shutDown = new CompletableFuture<>();

  public RunningWorker(
      Services services, WorkerSettings settings, Consumer<RunningWorker> afterShutdown) {
    this.services = services;
    this.settings = settings;
    this.afterShutdown = afterShutdown;
    name = settings.name() != null ? settings.name() : Threads.processName();
    Loop claimLoop = new Loop("claim jobs", timers);
    listeners =
        new Listeners(
            settings, services.store()::roughTime, own(Threads.daemons("duewheel-listener-")));
    renewer = new Renewer(services.store(), timers, renewLoop);
    settler = new Settler(services, settleLoop, listeners, name);
    throttle = new Throttle(services, settings, timers, permitLoop, renewer);
    stock = new Stock(settings.concurrency(), timers, claimLoop, renewer, settler, throttle);
    claimer = new Claimer(services, settings, timers, claimLoop, stock, throttle, this::revised);
    heartbeat = new Heartbeat(services, settings, timers, name, stock, throttle);
    chores = new ChoreRunner(services.chores(), choreLoop);

    ThreadFactory threads =
        own(settings.threads() != null ? settings.threads() : Threads.forHandlers());
    SharedCommits starts = new SharedCommits(services.committer());
    for (int i = 0; i < settings.concurrency(); i++) {
      Runner runner = new Runner(services, timers, stock, starts, name);
      runners.put(runner, threads.newThread(runner));
    }
  }

  public void start() {
    timers.start();
    runners.values().forEach(Thread::start);
    renewLoop.start(renewer);
    settleLoop.start(() -> settler.step(stock::release));
    permitLoop.start(throttle);
    choreLoop.start(chores);
    claimer.start(chores::offer);
    recordLoop.start(new DueRecords(services, timers, chores));
    reportLoop.start(heartbeat);
    reclaimLoop.start(new Reclaimer(services, timers, settings.lease(), this::reclaimed));
    tidyLoop.start(new Housekeeper(services, timers, tidyLoop::isStopped));
    // The one thread that is no daemon: it keeps the JVM alive until the shutdown is complete.
    Thread keeper = new Thread(this::shutDownWhenAsked, "duewheel-worker");
    keeper.setDaemon(false);
    keeper.start();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void awaitShutdown() {
    withShutdownHook(() -> {});
  }

  @Override
  public void drain(Duration horizon) {
    Drain drain = new Drain(services, settings.handlers(), horizon);
    withShutdownHook(
        () -> {
          drain.await(shutdownBegun, () -> renewer.heldCount() == 0);
          beginShutdown();
        });
  }

  public void beginShutdown() {
    shutdownBegun.countDown();
  }

  @Override
  public void close() {
    beginShutdown();
    if (!ownsCurrentThread()) {
      shutDown.join();
    }
  }

  /** Whether the caller is one of its handlers or listeners, for which a shutdown waits. */
  public boolean ownsCurrentThread() {
    return ownThreads.contains(Thread.currentThread());
  }

  /**
   * A handler that has called {@code System.exit} waits for this hook, so that cannot wait for it.
   */
  private void closeWithJvm() {
    runners.forEach(
        (runner, thread) -> {
          if (Threads.isExiting(thread)) {
            runner.giveUpOnHandler();
          }
        });
    close();
  }

  private void withShutdownHook(Runnable first) {
    Thread hook = new Thread(this::closeWithJvm, "duewheel-shutdown");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException jvmIsStopping) {
      beginShutdown();
    }
    first.run();
    shutDown.join();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException jvmIsStopping) {
      log.trace("The shutdown hook has run", jvmIsStopping);
    }
  }

  /** A schedule or the retention may have changed. */
  private void revised() {
    recordLoop.wake();
    tidyLoop.wake();
  }

  private void reclaimed(StoredJob job) {
    if (job.stage().isFinished()) {
      listeners.tell(job);
    }
  }

  private void shutDownWhenAsked() {
    try {
      shutdownBegun.await();
      long began = timers.now();
      stock.close();
      claimer.stop();
      // A claim that was under way has brought more.
      stock.close();
      awaitHeldJobs(began);
      runners.forEach(
          (runner, thread) -> {
            runner.dismiss();
            thread.interrupt();
          });
      Loop.stop(
          settleLoop,
          renewLoop,
          reclaimLoop,
          tidyLoop,
          permitLoop,
          recordLoop,
          choreLoop,
          reportLoop);
      services.hints().remove(claimer);
      signOff();
      listeners.close();
    } catch (InterruptedException e) {
      log.warn("The shutdown was interrupted; jobs that this worker held will be reclaimed");
    } finally {
      timers.close();
      afterShutdown.accept(this);
      shutDown.complete(this);
    }
  }

  /** Spares other workers the wait for what would otherwise expire or fall due. */
  private void signOff() {
    try {
      if (!settler.isFailing()) {
        throttle.reconcile(0);
        heartbeat.signOff();
        chores.step();
      }
    } catch (StoreException e) {
      log.debug("Cannot sign off; this worker's records will expire", e);
    }
  }

  private void awaitHeldJobs(long began) throws InterruptedException {
    Duration grace = settings.shutdownGrace();
    long graceEnds = grace == null ? Timers.NEVER : began + grace.toNanos();
    for (int held = renewer.heldCount(); held > 0; held = renewer.heldCount()) {
      long now = timers.now();
      List<HeldJob> running =
          runners.keySet().stream().map(Runner::current).filter(Objects::nonNull).toList();
      if (now >= graceEnds) {
        running.forEach(job -> job.stop(HeldJob.Stop.SHUTDOWN));
      }
      boolean onlyDeafLeft =
          running.stream()
              .allMatch(
                  job ->
                      job.abandoned
                          || now - Math.min(graceEnds, job.timesOutAt) > DEAF_HANDLER_NANOS);
      if (onlyDeafLeft && (running.size() == held || settler.isFailing())) {
        log.warn("Shutting down with {} jobs unsettled; they will run again", held);
        return;
      }
      Thread.sleep(CHECK_MILLIS);
    }
  }

  private ThreadFactory own(ThreadFactory threads) {
    return task -> {
      Thread thread = threads.newThread(task);
      ownThreads.add(thread);
      return thread;
    };
  }
}
