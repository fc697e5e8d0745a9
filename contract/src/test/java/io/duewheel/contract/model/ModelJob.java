package io.duewheel.contract.model;

import io.duewheel.Job;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.Json;
import java.util.function.Function;

/** What the {@link Model} knows of one job. */
final class ModelJob {
  /** What the model and the store must agree on. */
  record View(String id, JobState state, Json payload, int priority, String key, int attempt) {
    static View of(Job job) {
      return new View(
          job.id(), job.state(), job.payload(), job.priority(), job.key(), job.attempt());
    }
  }

  final String id;
  JobRequest request;
  boolean due;
  boolean running;
  int spent;
  boolean cancelling;
  boolean replaced;

  /** How it ended, or null. */
  JobState end;

  ModelJob(String id, JobRequest request) {
    this.id = id;
    adopt(request);
  }

  void adopt(JobRequest newRequest) {
    request = newRequest;
    due = newRequest.due().delay().isZero();
    spent = 0;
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
        spent + (running ? 1 : 0));
  }
}
