package io.duewheel.internal.worker;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.WorkerInfo.Handled;
import io.duewheel.store.Lane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Says which handler, if any, a worker has for a lane. */
public final class Handlers {

  private final Map<Handled, Registration<?>> byScope = new LinkedHashMap<>();
  private final Set<String> queues;
  private final Set<String> types;

  /** An empty set of queues or types allows all. */
  public Handlers(List<Registration<?>> registrations, Set<String> queues, Set<String> types) {
    this.queues = queues;
    this.types = types;
    for (Registration<?> registration : registrations) {
      if (byScope.put(new Handled(registration.queue(), registration.type()), registration)
          != null) {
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

  /** The queues and types that it takes, after the filters. */
  List<Handled> handled() {
    Set<Handled> handled = new LinkedHashSet<>();
    for (Handled scope : byScope.keySet()) {
      if (allows(scope.queue(), scope.type())) {
        for (String queue : narrowed(scope.queue(), queues)) {
          narrowed(scope.type(), types).forEach(type -> handled.add(new Handled(queue, type)));
        }
      }
    }
    return List.copyOf(handled);
  }

  private static List<@Nullable String> narrowed(@Nullable String name, Set<String> only) {
    return name != null || only.isEmpty()
        ? Collections.singletonList(name)
        : new ArrayList<>(new TreeSet<>(only));
  }

  @Nullable Registration<?> find(Lane lane) {
    if (!allows(lane.queue(), lane.type())) {
      return null;
    }
    Registration<?> found = byScope.get(new Handled(lane.queue(), lane.type()));
    found = found != null ? found : byScope.get(new Handled(null, lane.type()));
    return found != null ? found : byScope.get(new Handled(null, null));
  }

  private boolean allows(@Nullable String queue, @Nullable String type) {
    return (queue == null || queues.isEmpty() || queues.contains(queue))
        && (type == null || types.isEmpty() || types.contains(type));
  }
}
