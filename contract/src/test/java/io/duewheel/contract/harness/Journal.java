package io.duewheel.contract.harness;

import io.duewheel.Handler;
import io.duewheel.RunningJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A handler that notes what ran, in which order, and how much of it at once. */
public final class Journal implements Handler<String> {
  private final Handler<String> work;
  private final List<RunningJob<String>> runs = new ArrayList<>();
  private final Map<String, Integer> runningByGroup = new HashMap<>();
  private int mostInAGroup;

  public Journal() {
    this(job -> {});
  }

  public Journal(Handler<String> work) {
    this.work = work;
  }

  @Override
  public void handle(RunningJob<String> job) throws Exception {
    enter(job);
    try {
      work.handle(job);
    } finally {
      leave(job);
    }
  }

  /** The payload of every attempt, in order of start. */
  public synchronized List<String> started() {
    return runs.stream().map(RunningJob::payload).toList();
  }

  public synchronized List<String> startedIn(String group) {
    return runs.stream().filter(job -> group.equals(job.group())).map(RunningJob::payload).toList();
  }

  /** The most attempts that ran at once in one group. Jobs with no group count as one. */
  public synchronized int mostAtOnce() {
    return mostInAGroup;
  }

  private synchronized void enter(RunningJob<String> job) {
    runs.add(job);
    mostInAGroup = Math.max(mostInAGroup, runningByGroup.merge(job.group(), 1, Integer::sum));
  }

  private synchronized void leave(RunningJob<String> job) {
    runningByGroup.merge(job.group(), -1, Integer::sum);
  }
}
