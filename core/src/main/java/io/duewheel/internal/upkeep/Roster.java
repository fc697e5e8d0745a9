package io.duewheel.internal.upkeep;

import io.duewheel.WorkerInfo;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.query.ListedRecords;
import io.duewheel.store.Store;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The live workers. Each keeps a record fresh, which falls due and goes once it stops doing so. */
public final class Roster {
  /** What a worker says of itself. Times are the store's. */
  public record Report(
      String name,
      List<WorkerInfo.Handled> handles,
      int concurrency,
      int running,
      long startedAt,
      long seenAt,
      long liveUntil) {}

  private static final String PREFIX = Store.LISTED + "worker\0";

  private Roster() {}

  public static void expect(Draft draft, String id) {
    draft.expectRecord(PREFIX + id);
  }

  /** Writes a worker's report, or with null takes it off the roster. */
  public static String write(Draft draft, String id, @Nullable Report report) {
    if (report == null) {
      draft.delete(PREFIX + id);
    } else {
      draft.write(PREFIX + id, StoredJson.toText(report), report.liveUntil());
    }
    return id;
  }

  public static List<WorkerInfo> live(Store store, long now) {
    return ListedRecords.under(store, PREFIX)
        .map(record -> StoredJson.read(record.getValue(), Report.class))
        .filter(report -> report.liveUntil() > now)
        .map(
            report ->
                new WorkerInfo(
                    report.name(),
                    report.handles(),
                    report.concurrency(),
                    report.running(),
                    Micros.toInstant(report.startedAt()),
                    Micros.toInstant(report.seenAt())))
        .sorted(Comparator.comparing(WorkerInfo::name).thenComparing(WorkerInfo::startedAt))
        .toList();
  }

  static boolean owns(String record) {
    return record.startsWith(PREFIX);
  }

  static void onDue(Draft draft, String name) {
    String text = draft.record(name);
    if (text != null && StoredJson.read(text, Report.class).liveUntil() <= draft.now()) {
      draft.delete(name);
    }
  }
}
