package io.duewheel;

import org.jspecify.annotations.Nullable;

/** Names a job, by its id or by its key. */
public sealed interface JobRef {

  static JobRef id(String id) {
    return new ById(id);
  }

  static JobRef key(JobType<?> type, String key) {
    return new ByKey(type.queue(), type.name(), key);
  }

  /** An id. One that no job has, or could have, is simply absent. */
  record ById(String id) implements JobRef {}

  /** A key. With no queue, it is looked for in every queue. */
  record ByKey(@Nullable String queue, String type, String key) implements JobRef {
    public ByKey {
      if (queue != null) {
        InputLimits.name("queue", queue);
      }
      InputLimits.name("type", type);
      InputLimits.key(key);
    }
  }
}
