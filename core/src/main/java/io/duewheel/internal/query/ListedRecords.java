package io.duewheel.internal.query;

import io.duewheel.store.Store;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the listed records under a prefix, in order of name, a page at a time. */
public final class ListedRecords {
  private static final int PAGE = 100;

  private ListedRecords() {}

  public static Stream<Map.Entry<String, String>> under(Store store, String prefix) {
    return pagesUnder(store, prefix).flatMap(List::stream);
  }

  public static Stream<List<Map.Entry<String, String>>> pagesUnder(Store store, String prefix) {
    return Stream.iterate(
        store.records(prefix, prefix, PAGE),
        page -> !page.isEmpty(),
        page ->
            page.size() < PAGE
                ? List.of()
                : store.records(prefix, page.get(PAGE - 1).getKey(), PAGE));
  }
}
