package io.duewheel.contract.store;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.servers.Store.MARIADB;
import static io.duewheel.servers.Store.MYSQL;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.store.Agenda;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Range;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Watch;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

class RecordTest extends StoreTest {
  @OnEveryStore
  void theAgendaAlsoShowsTimesThatHaveNotCome() {
    long now = now();
    apply(
        writing(
            new RecordWrite("later", null, "v", now + 60 * MINUTE),
            new RecordWrite("+past", null, "v", now - 1),
            write("never", null, "v")));

    Agenda agenda = store.agenda(10);

    assertThat(agenda.entries())
        .containsExactly(
            new Agenda.Entry("+past", now - 1), new Agenda.Entry("later", now + 60 * MINUTE));
    assertThat(agenda.due()).containsExactly("+past");
    assertThat(agenda.now()).isBetween(now, now());
  }

  @OnEveryStore
  void listedRecordsArePagedInByteOrderWithinTheirPrefix() {
    List<String> inOrder =
        List.of("+p\0%", "+p\0B", "+p\0a", "+p\0a\0b", "+p\0a ", "+p\0é", "+p\0\uffff", "+p\0😀");
    Stream.concat(inOrder.stream(), Stream.of("+o\0z", "+p", "+p\1", "+pa", "p\0a"))
        .forEach(name -> apply(writing(write(name, null, "of " + name))));

    assertThat(store.records("+p\0", "+p\0", 100))
        .isEqualTo(inOrder.stream().map(name -> Map.entry(name, "of " + name)).toList());
    assertThat(store.records("+p\0", "+p\0a", 2))
        .map(Map.Entry::getKey)
        .isEqualTo(inOrder.subList(3, 5));
    assertThat(store.records("+p\0", "+p\0😀", 2)).isEmpty();
  }

  @OnEveryStore
  void theListFollowsChangesAndDeletionsButNoFailedCommit() {
    apply(writing(write("+p\0a", null, "1"), write("+p\0b", null, "1")));

    apply(writing(write("+p\0a", "1", null), write("+p\0b", "1", "2")));
    assertThat(store.commit(writing(write("+p\0b", "1", null), write("+p\0c", null, "1"))))
        .isFalse();

    assertThat(store.records("+p\0", "+p\0", 1)).containsExactly(Map.entry("+p\0b", "2"));
  }

  @OnEveryStore
  void everyPeekReportsTheRevision() {
    Store other = sandbox.openStore();
    assertThat(other.peek(List.of()).revision()).isEmpty();

    apply(writing(write(Store.REVISION, null, "1")));
    assertThat(other.peek(List.of()).revision()).isEqualTo("1");

    insertDue(1);
    apply(writing(write(Store.REVISION, "1", "2")));
    assertThat(store.peek(List.of(LANE.shelf(Stage.WAITING).first(1))).revision()).isEqualTo("2");
  }

  @OnEveryStore(except = {MARIADB, MYSQL})
  void aNewRevisionIsAHintToEveryWorker() {
    Semaphore hints = new Semaphore(0);
    Watch watch =
        sandbox.closeLater(sandbox.openStore().watch(lane -> hints.release(lane == null ? 1 : 0)));
    await().until(() -> watch.isConnected() && hints.drainPermits() > 0);

    apply(writing(write(Store.REVISION, null, "1")));

    await().alias("a hint").until(hints::tryAcquire);
  }

  @OnEveryStore
  void aJobMovesBetweenHistoryAndTheNeededShelfAndIsOnOneAtATime() {
    StoredJob job = place(id(1), Stage.SUCCEEDED, now());
    List<Range> shelves =
        List.of(LANE.shelf(Stage.SUCCEEDED).first(9), LANE.shelf(Stage.NEEDED).first(9));

    for (Stage stage : List.of(Stage.NEEDED, Stage.NEEDED, Stage.SUCCEEDED)) {
      StoredJob next = moved(job, stage, job.at());
      apply(changing(job, next));
      job = read(job.id());

      assertSameJob(job, next);
      assertThat(store.count(shelves))
          .isEqualTo(stage == Stage.NEEDED ? List.of(0L, 1L) : List.of(1L, 0L));
    }
  }
}
