package io.duewheel.cli.load;

import io.duewheel.IdSequence;

/**
 * Where an import stands. The jobs past {@code stored} may have landed too; their ids make it safe
 * to send them again.
 *
 * @param checksum of the file, since ids go by position and another file's jobs would be lost
 */
public record Bookmark(IdSequence ids, long stored, long checksum) {
  /** Reads what {@link #toString} wrote. */
  public static Bookmark parse(String text) {
    if (!text.matches("[\\w-]+:\\d{1,15}:\\p{XDigit}{1,8}")) {
      throw new IllegalArgumentException("give the token that the interrupted import printed");
    }
    String[] parts = text.split(":", -1);
    return new Bookmark(
        new IdSequence(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2], 16));
  }

  @Override
  public String toString() {
    return ids.first() + ":" + stored + ":" + Long.toHexString(checksum);
  }
}
