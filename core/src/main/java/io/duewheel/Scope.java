package io.duewheel;

import org.jspecify.annotations.Nullable;

/**
 * The jobs that a pause or a limit applies to.
 *
 * @param queue null for a type in every queue
 * @param type null for a whole queue
 * @param perGroup whether it applies to each group of the queue separately
 */
public record Scope(@Nullable String queue, @Nullable String type, boolean perGroup) {
  public Scope {
    if (queue == null && type == null) {
      throw new IllegalArgumentException("name a queue or a type");
    }
    if (perGroup && type != null) {
      throw new IllegalArgumentException("a per-group limit is for a whole queue, not a type");
    }
    if (queue != null) {
      InputLimits.name("queue", queue);
    }
    if (type != null) {
      InputLimits.name("type", type);
    }
  }

  public static Scope queue(String queue) {
    return new Scope(queue, null, false);
  }

  public static Scope type(JobType<?> type) {
    return new Scope(type.queue(), type.name(), false);
  }

  public static Scope eachGroupOf(String queue) {
    return new Scope(queue, null, true);
  }

  /** The scope in words, such as {@code type email in queue default}. */
  @Override
  public String toString() {
    if (type == null) {
      return (perGroup ? "each group of queue " : "queue ") + queue;
    }
    return "type " + type + (queue == null ? "" : " in queue " + queue);
  }
}
