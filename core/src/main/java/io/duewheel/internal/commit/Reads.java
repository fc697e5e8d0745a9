package io.duewheel.internal.commit;

import io.duewheel.store.Snapshot;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one attempt at a batch has read, and what its transitions still ask for. */
final class Reads {
  /** Ends a transition that needs something unread. It runs again once that is here. */
  static final class Unread extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Unread() {
      super(null, null, false, false);
    }
  }

  private final Map<UUID, Optional<StoredJob>> jobs = new HashMap<>();
  private final Map<String, Optional<String>> records = new HashMap<>();
  private final Set<UUID> wantedJobs = new HashSet<>();
  private final Set<String> wantedRecords = new HashSet<>();
  private final Map<String, Map.Entry<Optional<String>, Object>> parsed = new HashMap<>();
  private long now = -1;

  long now() {
    if (now < 0) {
      throw new Unread();
    }
    return now;
  }

  boolean has(UUID id) {
    return jobs.containsKey(id);
  }

  void want(UUID id) {
    if (!has(id)) {
      wantedJobs.add(id);
    }
  }

  void want(String name) {
    if (!records.containsKey(name)) {
      wantedRecords.add(name);
    }
  }

  @Nullable StoredJob job(UUID id) {
    want(id);
    return orUnread(jobs.get(id));
  }

  @Nullable String record(String name) {
    want(name);
    return orUnread(records.get(name));
  }

  void assumeAbsent(String name) {
    records.putIfAbsent(name, Optional.empty());
  }

  /** Parses a record's text, unless the same text was the last to be parsed under that name. */
  Object parse(String name, @Nullable String text, Function<@Nullable String, ?> parser) {
    Map.Entry<Optional<String>, Object> last = parsed.get(name);
    if (last == null || !last.getKey().equals(Optional.ofNullable(text))) {
      last = Map.entry(Optional.ofNullable(text), parser.apply(text));
      parsed.put(name, last);
    }
    return last.getValue();
  }

  /** Reads everything that is wanted, in one call. */
  void load(Store store) {
    Snapshot snapshot = store.read(wantedJobs, wantedRecords);
    now = snapshot.now();
    wantedJobs.forEach(id -> jobs.put(id, Optional.ofNullable(snapshot.jobs().get(id))));
    wantedRecords.forEach(
        name -> records.put(name, Optional.ofNullable(snapshot.records().get(name))));
    wantedJobs.clear();
    wantedRecords.clear();
  }

  @SuppressWarnings("NullableOptional") // Not read, read and absent, and read: three cases.
  private static <T> @Nullable T orUnread(@Nullable Optional<T> read) {
    if (read == null) {
      throw new Unread();
    }
    return read.orElse(null);
  }
}
