package io.duewheel.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.InputLimits;

/**
 * The jobs that a worker can take without telling them apart. Each lane has its own shelves, so a
 * claim never steps over a type that it does not handle or a higher priority that is not due.
 *
 * @param bulky whether its jobs are over {@link #BULKY_BYTES}, so that a batch of them can be sized
 *     before it is read
 */
public record Lane(String queue, String type, int priority, boolean bulky) {
  public static final int BULKY_BYTES = 16 << 10;

  /** What one bulky job counts for in a batch: the largest payload, in units of the smallest. */
  private static final int BULKY_WEIGHT = InputLimits.PAYLOAD_BYTES / BULKY_BYTES;

  /** This lane, or its twin, for a job of this size. */
  public Lane sizedFor(int bytes) {
    return bulky == (bytes > BULKY_BYTES) ? this : new Lane(queue, type, priority, !bulky);
  }

  public int weight() {
    return bulky ? BULKY_WEIGHT : 1;
  }

  public Shelf shelf(Stage stage) {
    return new Shelf(stage, this);
  }

  /** The stored form. Names cannot contain NUL. */
  public byte[] encode() {
    return String.join("\0", queue, type, Integer.toString(priority), bulky ? "bulky" : "")
        .getBytes(UTF_8);
  }

  public static Lane decode(byte[] bytes) {
    String[] parts = new String(bytes, UTF_8).split("\0", -1);
    return new Lane(parts[0], parts[1], Integer.parseInt(parts[2]), !parts[3].isEmpty());
  }
}
