package io.duewheel.store;

import java.nio.ByteBuffer;
import java.util.UUID;

/** A job id as the 16 bytes that stores hold and sort by. */
public final class IdBytes {
  public static final int LENGTH = 16;

  private IdBytes() {}

  public static byte[] of(UUID id) {
    return put(ByteBuffer.allocate(LENGTH), id).array();
  }

  public static ByteBuffer put(ByteBuffer buffer, UUID id) {
    return buffer.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
  }

  public static UUID read(byte[] bytes) {
    return read(ByteBuffer.wrap(bytes));
  }

  public static UUID read(ByteBuffer buffer) {
    return new UUID(buffer.getLong(), buffer.getLong());
  }
}
