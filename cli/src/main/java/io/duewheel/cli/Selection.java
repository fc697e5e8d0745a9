package io.duewheel.cli;

import io.duewheel.JobRef;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a job by its key, and that begin a filter. */
class Selection {
  @Option(names = "--queue", paramLabel = "NAME", description = "Default: every queue.")
  @Nullable String queue;

  @Option(names = "--type", paramLabel = "NAME", description = "Only jobs of this type.")
  @Nullable String type;

  @Option(names = "--key", paramLabel = "KEY", description = "The key given at enqueue.")
  @Nullable String key;

  boolean isEmpty() {
    return queue == null && type == null && key == null;
  }

  /** The one job that an id or a key names, or null if neither was given. */
  final @Nullable JobRef job(@Nullable String id) {
    if (id != null) {
      Subcommand.refuseIf(!isEmpty(), "an ID goes alone, with no key or filter");
      return JobRef.id(id);
    }
    if (key == null) {
      return null;
    }
    if (type == null) {
      throw new IllegalArgumentException("--key needs --type");
    }
    return new JobRef.ByKey(queue, type, key);
  }

  static String noSuch(JobRef job) {
    return job instanceof JobRef.ByKey byKey
        ? "there is no " + byKey.type() + " job with the key " + byKey.key()
        : "there is no job " + ((JobRef.ById) job).id();
  }
}
