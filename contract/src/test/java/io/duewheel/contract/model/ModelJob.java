package io.duewheel.contract.model;

import io.duewheel.Job;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.Json;
import io.duewheel.Scope;
import java.util.List;
import java.util.function.Function;

/** What the {@link Model} knows of one job. */
final class ModelJob {
  /** What the model and the store must agree on. */
  record View(
      String id,
      JobState state,
      Json payload,
      int priority,
      String key,
      String group,
      int attempt) {
    static View of(Job job) {
      return new View(
          job.id(),
          job.state(),
          job.payload(),
          job.priority(),
          job.key(),
          job.group(),
          job.attempt());
    }
  }

  final String id;

  /** These two stay as they were first, whatever replaces the request. */
  final String group;

  final List<ModelJob> prerequisites;

  JobRequest request;
  boolean due;
  boolean running;
  int spent;
  boolean cancelling;
  boolean replaced;

  /** How it ended, or null. */
  JobState end;

  ModelJob(String id, JobRequest request, List<ModelJob> prerequisites) {
    this.id = id;
    this.group = request.group();
    this.prerequisites = prerequisites;
    adopt(request);
  }

  void adopt(JobRequest newRequest) {
    request = newRequest;
    due = newRequest.due().delay().isZero();
    spent = 0;
  }

  /** Whether it will never run again. A dead job may. */
  boolean isOver() {
    return end != null && end != JobState.DEAD;
  }

  /** Whether it can take a request over without changing whom it waits for. */
  boolean fits(JobRequest other) {
    return !other.hasPrerequisites() && (other.group() == null || other.group().equals(group));
  }

  boolean isIn(Scope scope) {
    return scope.type() == null || scope.type().equals(request.type().name());
  }

  boolean hasKeyOf(JobRequest other) {
    return request.key() != null
        && request.key().equals(other.key())
        && request.type().name().equals(other.type().name());
  }

  <V> V option(Function<JobOptions, V> option) {
    return request.options().orDefault(option);
  }

  View view(JobState state) {
    return new View(
        id,
        state,
        Json.parse("\"" + request.payload() + "\""),
        option(JobOptions::priority),
        request.key(),
        group,
        spent + (running ? 1 : 0));
  }
}
