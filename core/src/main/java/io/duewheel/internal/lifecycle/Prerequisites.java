package io.duewheel.internal.lifecycle;

import io.duewheel.Job;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Chunks;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.StoredJob;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A working copy of the record that a dependent has from its enqueue until it is over. The ids are
 * in pages of their own, so that a prerequisite's success rewrites only these few numbers.
 */
public final class Prerequisites {
  static final int PAGE = 100;

  int total;

  /** How many, from the start of the list, know of the dependent and are kept for it. */
  int linked;

  /** How many are not yet known to have succeeded. */
  int remaining;

  static String name(UUID dependent) {
    return "after\0" + dependent;
  }

  static @Nullable Prerequisites read(Draft draft, UUID dependent) {
    String text = draft.record(name(dependent));
    return text == null ? null : StoredJson.read(text, Prerequisites.class);
  }

  static Prerequisites create(Draft draft, UUID dependent, List<UUID> ids) {
    List<List<UUID>> pages = Chunks.of(ids, PAGE);
    for (int i = 0; i < pages.size(); i++) {
      draft.create(pageName(dependent, i), StoredJson.toText(pages.get(i)), RecordWrite.NEVER);
    }
    draft.assumeAbsent(name(dependent));
    Prerequisites state = new Prerequisites();
    state.total = ids.size();
    state.remaining = ids.size();
    return state;
  }

  void write(Draft draft, UUID dependent) {
    draft.write(name(dependent), StoredJson.toText(this), RecordWrite.NEVER);
  }

  /** How many prerequisites a job still waits for. */
  public static int remaining(Draft draft, UUID dependent) {
    Prerequisites state = read(draft, dependent);
    return state == null ? 0 : state.remaining;
  }

  /** The ids at indexes {@code from} up to {@code to}, as far as there are any. */
  static List<UUID> slice(Draft draft, UUID dependent, int from, int to) {
    List<String> pages = pageNames(dependent, from, to);
    pages.forEach(draft::expectRecord);
    return pages.stream()
        .map(draft::record)
        .filter(Objects::nonNull)
        .flatMap(page -> Arrays.stream(StoredJson.read(page, UUID[].class)))
        .skip(from % PAGE)
        .limit((long) to - from)
        .toList();
  }

  /** A dependent's prerequisites that are still stored, in order, read a page at a time. */
  public static Stream<Job> of(Committer committer, StoredJob dependent) {
    int total = Details.of(dependent).prerequisites;
    return IntStream.range(0, (total + PAGE - 1) / PAGE)
        .mapToObj(
            page ->
                committer.run(
                    draft -> {
                      List<UUID> ids = slice(draft, dependent.id(), page * PAGE, (page + 1) * PAGE);
                      draft.expectJobs(ids);
                      return ids.stream()
                          .map(draft::job)
                          .filter(Objects::nonNull)
                          .map(job -> JobViews.of(job, draft.now()))
                          .toList();
                    }))
        .flatMap(List::stream);
  }

  static List<String> pageNames(UUID dependent, int from, int to) {
    return IntStream.range(from / PAGE, from == to ? 0 : (to + PAGE - 1) / PAGE)
        .mapToObj(page -> pageName(dependent, page))
        .toList();
  }

  private static String pageName(UUID dependent, int page) {
    return name(dependent) + '\0' + page;
  }
}
