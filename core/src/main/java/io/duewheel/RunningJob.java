package io.duewheel;

import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job in the hands of its handler. */
public interface RunningJob<P> {

  String id();

  String queue();

  String type();

  P payload();

  @Nullable String key();

  @Nullable String group();

  /** The number of this attempt, from 1. */
  int attempt();

  int maxAttempts();

  /** When this attempt fell due. */
  Instant dueAt();

  /** The tick that a schedule enqueued this job for. It is the same on every attempt. */
  @Nullable Instant scheduledFor();

  /**
   * The jobs that this one ran after, read a page at a time: first those from the same call, then
   * those that were stored before, each in the order given.
   */
  Stream<Job> prerequisites();

  /** The results of those {@link #prerequisites()} that have one. */
  <R> Stream<R> results(Class<R> type);

  /** Sets the result to store if the handler then returns. It is mapped like a payload. */
  void setResult(Object result);

  /**
   * Whether the handler should give up: the job was cancelled, timed out or lost its lease, or the
   * worker's shutdown grace is over. The handler's thread is interrupted at the same moment.
   */
  boolean shouldStop();
}
