package io.duewheel.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.InputLimits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Keeps the bytes that a parser has read of the current job. A parser gives values, and a payload
 * must be passed on as it was spelled.
 */
final class RecordedInput extends InputStream {
  /** Room for the largest payload with generous indentation. It bounds the parser's memory too. */
  private static final int MOST_BYTES = 8 * InputLimits.PAYLOAD_BYTES;

  private final InputStream source;
  private byte[] recorded = new byte[16 << 10];
  private int length;
  private long firstOffset;
  private long neededFrom;

  RecordedInput(InputStream source) {
    this.source = source;
  }

  /** Lets go of everything before this offset in the input. */
  void forgetBefore(long offset) {
    neededFrom = offset;
  }

  /** The input between two offsets. */
  String text(long from, long to) throws CharacterCodingException {
    ByteBuffer bytes = ByteBuffer.wrap(recorded, (int) (from - firstOffset), (int) (to - from));
    return UTF_8.newDecoder().decode(bytes).toString();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    int count = source.read(into, offset, most);
    if (count > 0) {
      makeRoom(count);
      System.arraycopy(into, offset, recorded, length, count);
      length += count;
    }
    return count;
  }

  private void makeRoom(int count) {
    int forgotten = (int) (neededFrom - firstOffset);
    if (forgotten > 0) {
      length -= forgotten;
      System.arraycopy(recorded, forgotten, recorded, 0, length);
      firstOffset = neededFrom;
    }
    if (length > MOST_BYTES) {
      throw new IllegalArgumentException("the job is too large: the limit of a payload is 1 MiB");
    }
    if (length + count > recorded.length) {
      recorded = Arrays.copyOf(recorded, Math.max(length + count, recorded.length * 2));
    }
  }
}
