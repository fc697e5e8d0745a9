package io.duewheel.internal.lifecycle;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Sorts jobs that name each other. It does not recurse, since a chain can be very long. */
public final class PrerequisiteOrder {
  private PrerequisiteOrder() {}

  /**
   * The given order, except that a prerequisite moves ahead of the first job that names it.
   *
   * @param onCycle makes the error to throw, from a job that is part of a cycle
   */
  public static <T> List<T> of(
      List<T> jobs, Function<T, List<T>> prerequisites, Function<T, RuntimeException> onCycle) {
    Set<T> sorted = new LinkedHashSet<>();
    Map<T, Iterator<T>> unvisited = new HashMap<>();
    Deque<T> path = new ArrayDeque<>();
    for (T root : jobs) {
      path.push(root);
      while (!path.isEmpty()) {
        Iterator<T> rest =
            unvisited.computeIfAbsent(path.element(), job -> prerequisites.apply(job).iterator());
        if (!rest.hasNext()) {
          sorted.add(path.pop());
          continue;
        }
        T next = rest.next();
        if (!unvisited.containsKey(next)) {
          path.push(next);
        } else if (!sorted.contains(next)) {
          throw onCycle.apply(next);
        }
      }
    }
    return List.copyOf(sorted);
  }
}
