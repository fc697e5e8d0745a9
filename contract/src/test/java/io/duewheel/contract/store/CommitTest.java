package io.duewheel.contract.store;

import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.store.Commit;
import io.duewheel.store.Commit.Insert;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;

class CommitTest extends StoreTest {
  @OnEveryStore
  void theStoreStampsAnInsertByItsOwnClock() {
    long before = now();
    long distant = before + 60 * MINUTE;

    apply(
        new Commit(
            List.of(),
            List.of(),
            List.of(
                new Insert(newJob(id(1), LANE, 1), MINUTE),
                new Insert(newJob(id(2), LANE, distant), MINUTE)),
            List.of()));

    StoredJob delayed = read(id(1));
    assertThat(delayed.enqueuedAt()).isBetween(before, now());
    assertThat(List.of(delayed.at(), delayed.dueAt())).containsOnly(delayed.enqueuedAt() + MINUTE);
    assertThat(delayed.version()).isZero();
    assertThat(read(id(2))).extracting(StoredJob::at, StoredJob::dueAt).containsOnly(distant);
  }

  @OnEveryStore
  void aPutIsReadBackExactlyAndLiesOnOneShelfInEveryStage() {
    insertDue(1);
    byte[] everyByte = new byte[256];
    for (int i = 0; i < everyByte.length; i++) {
      everyByte[i] = (byte) i;
    }

    for (Stage stage :
        List.of(
            Stage.RUNNING,
            Stage.SUCCEEDED,
            Stage.CANCELLED,
            Stage.DEAD,
            Stage.BLOCKED,
            Stage.WAITING)) {
      StoredJob put =
          new StoredJob(
              id(1),
              Long.MIN_VALUE + stage.code(),
              OTHER_LANE,
              stage,
              now(),
              stage == Stage.RUNNING ? Long.MAX_VALUE - 1 : 0,
              12,
              11,
              everyByte,
              everyByte);
      apply(changing(read(id(1)), put));

      assertSameJob(read(id(1)), put);
      assertThat(
              Stream.of(LANE, OTHER_LANE)
                  .flatMap(lane -> Stream.of(Stage.values()).map(lane::shelf)))
          .filteredOn(shelf -> !peek(shelf.first(1)).isEmpty())
          .containsExactly(put.shelf());
    }
  }

  @OnEveryStore
  void aRemovalTakesAJobOutOfEveryStage() {
    for (Stage stage : Stage.values()) {
      StoredJob job = place(id(stage.code()), stage, now());
      Commit removal = new Commit(List.of(job), List.of(), List.of(), List.of());

      apply(removal);

      assertThat(read(job.id())).isNull();
      assertThat(peek(job.shelf().first(1))).isEmpty();
      assertThat(store.commit(removal)).isFalse();
    }
  }

  @OnEveryStore
  void aStaleVersionStopsTheWholeCommit() {
    for (Stage stage : Stage.values()) {
      StoredJob stale = place(id(stage.code()), stage, now());
      apply(changing(stale, moved(stale, stage, stale.at())));

      assertStopsEverything(changing(stale, moved(stale, Stage.DEAD, 1)));
    }
  }

  @OnEveryStore
  void anIdThatExistsInAnyStageStopsTheWholeCommit() {
    for (Stage stage : Stage.values()) {
      StoredJob existing = place(id(stage.code()), stage, now());

      assertStopsEverything(inserting(List.of(newJob(existing.id(), OTHER_LANE, 0))));
      assertSameJob(read(existing.id()), existing);
    }
  }

  @OnEveryStore
  void aRecordThatIsNotAsExpectedStopsTheWholeCommit() {
    apply(writing(write("present", null, "value")));

    assertStopsEverything(writing(write("present", null, "new")));
    assertStopsEverything(writing(write("present", "VALUE", "new")));
    assertStopsEverything(writing(write("present", "value ", null)));
    assertStopsEverything(writing(write("absent", "value", "new")));
    assertStopsEverything(writing(write("absent", "value", null)));
    assertThat(store.read(List.of(), List.of("present", "absent")).records())
        .containsOnly(entry("present", "value"));
  }

  @OnEveryStore
  void aRecordWriteThatSomeStoreCouldNotCheckIsRefusedByAll() {
    for (RecordWrite write :
        List.of(write("r", null, null), write("r", "", "v"), write("r", null, ""))) {
      assertThatIllegalArgumentException().isThrownBy(() -> store.commit(writing(write)));
    }
  }

  @OnEveryStore
  void aRecordIsCreatedKeptChangedAndDeleted() {
    String name = "key\0😀 ";
    String previous = null;
    for (String value : Arrays.asList("one", "one", " ", "\0é", null)) {
      apply(writing(write(name, previous, value)));
      assertThat(readRecord(name)).isEqualTo(value);
      previous = value;
    }
  }

  @OnEveryStore
  void dueRecordsComeEarliestFirstUntilTheyAreMovedOrDeleted() {
    long now = now();
    apply(
        writing(
            new RecordWrite("b", null, "v", now - 3),
            new RecordWrite("c", null, "v", now - 2),
            new RecordWrite("a", null, "v", now - 1),
            new RecordWrite("later", null, "v", now + 60 * MINUTE),
            write("never", null, "v")));
    assertThat(store.agenda(10).due()).containsExactly("b", "c", "a");
    assertThat(store.agenda(2).due()).containsExactly("b", "c");

    apply(
        writing(
            write("b", "v", "v"),
            write("c", "v", null),
            new RecordWrite("never", "v", "v", now - 5)));

    assertThat(store.agenda(10).due()).containsExactly("never", "a");
  }

  @OnEveryStore
  void ofRacingCommitsOnOneConditionExactlyOneLands() throws Exception {
    List<Store> stores = List.of(store, sandbox.openStore(), sandbox.openStore());
    for (int round = 0; round < 10; round++) {
      StoredJob job = place(id(round), Stage.WAITING, 1);
      String name = "record" + round;
      List<IntFunction<Commit>> races =
          List.of(
              racer -> changing(job, moved(job, Stage.of(racer + 1), now())),
              racer ->
                  inserting(
                      List.of(newJob(new UUID(2, job.id().getLeastSignificantBits()), LANE, 0))),
              racer -> writing(write(name, null, "first")),
              racer -> writing(write(name, "first", "by " + racer)));

      for (IntFunction<Commit> race : races) {
        assertThat(together(6, racer -> stores.get(racer % 3).commit(race.apply(racer))))
            .containsOnlyOnce(true);
      }
    }
  }

  /** Adds a write of each kind that could land by itself, and checks that none does. */
  private void assertStopsEverything(Commit failing) {
    StoredJob bystander = place(UUID.randomUUID(), Stage.WAITING, 1);
    UUID fresh = UUID.randomUUID();

    boolean landed =
        store.commit(
            new Commit(
                plus(failing.removals(), bystander),
                plus(failing.puts(), moved(bystander, Stage.SUCCEEDED, now())),
                plus(failing.inserts(), new Insert(newJob(fresh, LANE, 0), 0)),
                plus(failing.records(), write("bystander", null, "value"))));

    assertThat(landed).isFalse();
    assertSameJob(read(bystander.id()), bystander);
    assertThat(read(fresh)).isNull();
    assertThat(readRecord("bystander")).isNull();
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
