package io.duewheel.contract.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Races tasks against each other. */
public final class Together {
  private Together() {}

  /** One of the racing tasks, told which it is. */
  public interface Task<T> {
    T run(int index) throws Exception;
  }

  /** Starts the tasks at the same moment, and returns their results or throws a failure. */
  public static <T> List<T> together(int count, Task<T> task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(count);
    List<Callable<T>> calls = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      calls.add(
          () -> {
            start.await();
            return task.run(index);
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : threads.invokeAll(calls)) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }
}
