package io.duewheel.bench.agent;

/**
 * Jobs to enqueue, numbered from 0.
 *
 * @param perCall 1 to use the system's call for one job
 * @param firstDue for {@link Shape#SPREAD}, in microseconds since the epoch
 * @param gapMicros the time between jobs, for {@link Shape#SPREAD} and {@link Shape#PACED}
 */
public record Load(
    Shape shape, int count, int perCall, int callers, long firstDue, long gapMicros) {
  public static final int BULK = 1000;

  /** When the jobs are enqueued and due. */
  public enum Shape {
    /** Due at once. */
    DUE,
    /** Due one gap after another, at whole milliseconds since some peers know no finer time. */
    SPREAD,
    /** Due at once, and enqueued at random gaps so as not to fall in step with a poll. */
    PACED,
    /** Due in a year or more, with mixed priorities. */
    FAR_FUTURE,
    /** Due at once but never to run: of an unhandled type, unless the setup's feature says how. */
    BYSTANDER
  }

  public static Load bulk(Shape shape, int count) {
    return new Load(shape, count, BULK, 1, 0, 0);
  }
}
