package io.duewheel.store;

import java.util.ArrayList;
import java.util.List;

/** Cuts a list into pieces that one call can carry. */
public final class Chunks {
  private Chunks() {}

  public static <T> List<List<T>> of(List<T> list, int size) {
    List<List<T>> chunks = new ArrayList<>();
    for (int start = 0; start < list.size(); start += size) {
      chunks.add(list.subList(start, Math.min(list.size(), start + size)));
    }
    return chunks;
  }
}
