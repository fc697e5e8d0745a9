package io.duewheel.store;

import java.util.List;

/**
 * The earliest of the records that have a due time.
 *
 * @param entries in order of time, whether or not that has come
 */
public record Agenda(long now, List<Entry> entries) {

  /** A record's name and its time. */
  public record Entry(String name, long dueAt) {}

  /** The names of those whose time has come. */
  public List<String> due() {
    return entries.stream().filter(entry -> entry.dueAt() <= now).map(Entry::name).toList();
  }
}
