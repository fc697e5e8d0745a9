package io.duewheel.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Turns a prefix of names into a range of bytes. */
public final class Prefixes {
  private Prefixes() {}

  /** A bound above every name with this prefix: the prefix and a byte that UTF-8 never has. */
  public static byte[] end(String prefix) {
    byte[] start = prefix.getBytes(UTF_8);
    byte[] end = Arrays.copyOf(start, start.length + 1);
    end[start.length] = (byte) 0xFF;
    return end;
  }
}
