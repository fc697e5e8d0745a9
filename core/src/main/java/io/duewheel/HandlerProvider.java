package io.duewheel;

/**
 * Handlers for {@code duewheel work --classpath} to find. Name the class in {@code
 * META-INF/services/io.duewheel.HandlerProvider}.
 */
public interface HandlerProvider {

  /** Adds handlers to the worker. They may keep {@code jobs}, to enqueue further jobs. */
  void register(Duewheel jobs, WorkerBuilder worker);
}
