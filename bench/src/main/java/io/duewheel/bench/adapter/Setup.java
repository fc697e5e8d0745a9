package io.duewheel.bench.adapter;

/**
 * The conditions of a run.
 *
 * @param failEvery one job in this many fails its first attempt; 0 for none
 */
public record Setup(
    Goal goal,
    History history,
    int payloadBytes,
    int types,
    int queues,
    int handlerMillis,
    int failEvery,
    Feature feature) {
  /** One type in one queue, 100-byte payloads, a handler that only counts, and no history. */
  public static final Setup PLAIN =
      new Setup(Goal.THROUGHPUT, History.DROPPED, 100, 1, 1, 0, 0, Feature.NONE);

  /** What the peers are tuned for. Duewheel ignores it. */
  public enum Goal {
    THROUGHPUT,
    LATENESS,
    PICKUP
  }

  /** What Duewheel does with finished jobs. */
  public enum History {
    DROPPED,
    DEFAULT,
    ALL
  }

  public Setup tunedFor(Goal goal) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup withHistory(History history) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup withPayloadBytes(int payloadBytes) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup spreadOver(int types, int queues) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup withHandlerMillis(int handlerMillis) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup failingEvery(int failEvery) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  public Setup using(Feature feature) {
    return new Setup(goal, history, payloadBytes, types, queues, handlerMillis, failEvery, feature);
  }

  /** How many combinations of type and queue the jobs take turns in. */
  public int kinds() {
    return Math.max(types, queues);
  }
}
