package io.duewheel.internal.worker;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.store.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which handler, if any, a worker has for a lane. */
public final class Handlers {
  private record Scope(@Nullable String queue, @Nullable String type) {}

  private final Map<Scope, Registration<?>> byScope = new HashMap<>();
  private final Set<String> queues;
  private final Set<String> types;

  /** An empty set of queues or types allows all. */
  public Handlers(List<Registration<?>> registrations, Set<String> queues, Set<String> types) {
    this.queues = queues;
    this.types = types;
    for (Registration<?> registration : registrations) {
      if (byScope.put(new Scope(registration.queue(), registration.type()), registration) != null) {
        throw new IllegalArgumentException(
            "there are two handlers for " + requireNonNullElse(registration.type(), "any type"));
      }
    }
    if (byScope.keySet().stream().noneMatch(scope -> allows(scope.queue(), scope.type()))) {
      throw new IllegalArgumentException(
          registrations.isEmpty()
              ? "a worker needs at least one handler"
              : "no handler is for the chosen queues and types");
    }
  }

  @Nullable Registration<?> find(Lane lane) {
    if (!allows(lane.queue(), lane.type())) {
      return null;
    }
    Registration<?> found = byScope.get(new Scope(lane.queue(), lane.type()));
    found = found != null ? found : byScope.get(new Scope(null, lane.type()));
    return found != null ? found : byScope.get(new Scope(null, null));
  }

  private boolean allows(@Nullable String queue, @Nullable String type) {
    return (queue == null || queues.isEmpty() || queues.contains(queue))
        && (type == null || types.isEmpty() || types.contains(type));
  }
}
