package io.duewheel;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job in the hands of its handler. */
public interface RunningJob<P> {

  String id();

  String queue();

  String type();

  P payload();

  @Nullable String key();

  /** The number of this attempt, from 1. */
  int attempt();

  int maxAttempts();

  /** When this attempt fell due. */
  Instant dueAt();

  /** Sets the result to store if the handler then returns. It is mapped like a payload. */
  void setResult(Object result);

  /**
   * Whether the handler should give up: the job was cancelled, timed out or lost its lease, or the
   * worker's shutdown grace is over. The handler's thread is interrupted at the same moment.
   */
  boolean shouldStop();
}
