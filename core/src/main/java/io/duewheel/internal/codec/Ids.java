package io.duewheel.internal.codec;

import java.security.SecureRandom;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes job ids: version 7 UUIDs that rise with the store's time, so that they break ties in
 * enqueue order and land at the edge of an index. The low half counts up from a random start.
 */
public final class Ids {
  private static final Pattern SHAPE =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final long VERSION_7 = 0x7000;
  private static final long VARIANT = Long.MIN_VALUE;

  private final SecureRandom random = new SecureRandom();
  private final LongSupplier micros;
  private long latest;
  private long counter = randomStart();

  public Ids(LongSupplier micros) {
    this.micros = micros;
  }

  public synchronized UUID next() {
    return new UUID(timeBits(), counter++);
  }

  /** An id whose successors in the low half belong to the caller alone. */
  public synchronized UUID startOfSequence() {
    latest++;
    UUID start = new UUID(timeBits(), randomStart());
    latest++;
    return start;
  }

  /** The id in this text, or null if it is not one. */
  public static @Nullable UUID parse(String text) {
    return SHAPE.matcher(text).matches() ? UUID.fromString(text) : null;
  }

  public static UUID require(String text) {
    UUID id = parse(text);
    if (id == null) {
      throw new IllegalArgumentException("a job id must be a UUID");
    }
    return id;
  }

  private long timeBits() {
    latest = Math.max(latest, micros.getAsLong());
    return (latest / 1000) << 16 | VERSION_7 | (latest % 1000) << 2;
  }

  private long randomStart() {
    // Of the 62 free bits, the top one starts clear so that counting never reaches the variant.
    return VARIANT | random.nextLong() >>> 3;
  }
}
