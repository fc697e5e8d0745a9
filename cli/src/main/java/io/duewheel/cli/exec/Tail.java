package io.duewheel.cli.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The last bytes of a stream of any length. */
final class Tail {
  /** Even if no byte is valid UTF-8, the text fits the limit on errors, which keeps the start. */
  private static final int BYTES = 4096;

  private final byte[] kept = new byte[BYTES];
  private int length;

  synchronized void add(byte[] bytes, int count) {
    int fresh = Math.min(count, BYTES);
    int old = Math.min(length, BYTES - fresh);
    System.arraycopy(kept, length - old, kept, 0, old);
    System.arraycopy(bytes, count - fresh, kept, old, fresh);
    length = old + fresh;
  }

  synchronized String text() {
    return new String(kept, 0, length, UTF_8).strip();
  }
}
