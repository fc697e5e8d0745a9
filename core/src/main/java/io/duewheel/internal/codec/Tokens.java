package io.duewheel.internal.codec;

import java.security.SecureRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the numbers that tell one claim, version or action from every other. */
public final class Tokens {
  /** {@link ThreadLocalRandom} seeds itself from the time, which two processes can share. */
  private static final long PROCESS = new SecureRandom().nextLong();

  private Tokens() {}

  /** A random number other than 0, which stands for none. */
  public static long next() {
    return (ThreadLocalRandom.current().nextLong() ^ PROCESS) | 1;
  }
}
