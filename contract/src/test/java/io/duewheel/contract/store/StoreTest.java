package io.duewheel.contract.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.store.Commit;
import io.duewheel.store.Commit.Insert;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that call the store interface with no engine above it. */
abstract class StoreTest extends SandboxTest {
  static final Lane LANE = new Lane("queue", "type", 5, false);
  static final Lane OTHER_LANE = new Lane("queue", "other", 5, false);
  static final long MINUTE = 60_000_000;

  Store store;

  @BeforeEach
  final void openStore() {
    store = sandbox.openStore();
  }

  static UUID id(long number) {
    return new UUID(1, number);
  }

  static StoredJob newJob(UUID id, Lane lane, long dueAt) {
    return new StoredJob(id, 0, lane, Stage.WAITING, 0, 0, dueAt, 0, new byte[] {'1'}, new byte[0]);
  }

  /** The next version of a job, on another shelf or at another time. */
  static StoredJob moved(StoredJob job, Stage stage, long at) {
    return new StoredJob(
        job.id(),
        job.version() + 1,
        job.lane(),
        stage,
        at,
        0,
        job.dueAt(),
        job.enqueuedAt(),
        job.payload(),
        job.details());
  }

  static Commit inserting(List<StoredJob> jobs) {
    return new Commit(
        List.of(), List.of(), jobs.stream().map(job -> new Insert(job, 0)).toList(), List.of());
  }

  static Commit changing(StoredJob from, StoredJob to) {
    return new Commit(List.of(from), List.of(to), List.of(), List.of());
  }

  static Commit writing(RecordWrite... records) {
    return new Commit(List.of(), List.of(), List.of(), List.of(records));
  }

  static RecordWrite write(String name, String expected, String value) {
    return new RecordWrite(name, expected, value, RecordWrite.NEVER);
  }

  void apply(Commit commit) {
    assertThat(store.commit(commit)).as("the commit landed").isTrue();
  }

  /** Inserts due jobs with the ids from 1 to {@code count}. */
  void insertDue(int count) {
    apply(
        inserting(LongStream.rangeClosed(1, count).mapToObj(i -> newJob(id(i), LANE, 0)).toList()));
  }

  StoredJob place(UUID id, Stage stage, long at) {
    apply(inserting(List.of(newJob(id, LANE, 0))));
    StoredJob job = read(id);
    apply(changing(job, moved(job, stage, at)));
    return read(id);
  }

  StoredJob read(UUID id) {
    return store.read(List.of(id), List.of()).jobs().get(id);
  }

  String readRecord(String name) {
    return store.read(List.of(), List.of(name)).records().get(name);
  }

  long now() {
    return store.peek(List.of()).now();
  }

  List<Position> peek(Range range) {
    return store.peek(List.of(range)).positions().get(0);
  }

  static void assertSameJob(StoredJob actual, StoredJob expected) {
    assertThat(actual).usingRecursiveComparison().isEqualTo(expected);
  }
}
