package io.duewheel.contract.store;

import static io.duewheel.contract.harness.Waiting.await;
import static io.duewheel.servers.Store.POSTGRES;
import static io.duewheel.servers.Store.REDIS;
import static io.duewheel.servers.Store.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.Range;
import io.duewheel.store.Shelf;
import io.duewheel.store.Stage;
import io.duewheel.store.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

class ShelfTest extends StoreTest {
  @OnEveryStore
  void aPeekFollowsPositionsInBothDirectionsThroughTies() {
    long time = now();
    for (Stage stage : List.of(Stage.WAITING, Stage.SUCCEEDED)) {
      List<Position> all = fill(stage, time);
      Shelf shelf = LANE.shelf(stage);
      List<Position> reversed = all.stream().sorted(Comparator.reverseOrder()).toList();

      assertThat(peek(shelf.first(99))).isEqualTo(all);
      assertThat(peek(new Range(shelf, Position.LAST, 0, 99, true))).isEqualTo(reversed);
      for (int i = 0; i < all.size(); i++) {
        int end = Math.min(i + 3, all.size());
        assertThat(peek(shelf.first(3).from(all.get(i)))).isEqualTo(all.subList(i, end));
        assertThat(peek(new Range(shelf, reversed.get(i), 0, 3, true)))
            .isEqualTo(reversed.subList(i, end));
      }
      assertThat(peek(shelf.first(99).until(time + 1))).isEqualTo(all.subList(0, 8));
      assertThat(peek(new Range(shelf, Position.LAST, time + 1, 99, true)))
          .isEqualTo(reversed.subList(0, 8));
    }
  }

  @OnEveryStore
  void onePeekAnswersManyRangesInTheirOrder() {
    insertDue(2);
    List<Range> ranges =
        IntStream.range(0, 1200)
            .mapToObj(
                i ->
                    (i % 7 == 0 ? LANE : new Lane("queue", "t" + i, 5, false))
                        .shelf(Stage.WAITING)
                        .first(1 + i % 2))
            .toList();

    Peek peek = store.peek(ranges);

    assertThat(peek.positions())
        .map(List::size)
        .isEqualTo(
            ranges.stream()
                .map(range -> range.shelf().lane().equals(LANE) ? range.limit() : 0)
                .toList());
  }

  @OnEveryStore
  void aCountIsExactBelowItsLimit() {
    long time = now();
    for (Stage stage : List.of(Stage.WAITING, Stage.SUCCEEDED)) {
      fill(stage, time);
      Range all = LANE.shelf(stage).first(99);

      assertThat(
              store.count(
                  List.of(
                      all,
                      all.until(time),
                      all.from(Position.firstAt(time + 1)),
                      OTHER_LANE.shelf(stage).first(99))))
          .containsExactly(12L, 4L, 8L, 0L);
      assertThat(store.count(List.of(all.limit(5))).get(0)).isBetween(5L, 12L);
    }
  }

  @OnEveryStore
  void aLaneIsListedForEveryoneOnceItHasHeldAJob() {
    Lane odd = new Lane("{😀} ", "a:b", 0, true);
    apply(inserting(List.of(newJob(id(1), LANE, 0), newJob(id(2), odd, 0))));
    apply(new Commit(List.of(read(id(1))), List.of(), List.of(), List.of()));

    store = sandbox.openStore();

    assertThat(read(id(2)).lane()).isEqualTo(odd);
    assertThat(store.lanes()).containsExactlyInAnyOrder(LANE, odd);
    assertThat(store.peek(List.of()).laneCount()).isEqualTo(2);
  }

  @OnEveryStore(only = {SQLITE, POSTGRES, REDIS})
  void aWatchHearsOfAJobFromAnotherInstance() {
    Semaphore hints = new Semaphore(0);
    Watch watch =
        sandbox.closeLater(
            sandbox
                .openStore()
                .watch(
                    lane -> {
                      if (lane == null || lane.equals(LANE)) {
                        hints.release();
                      }
                    }));
    await().until(() -> watch.isConnected() && hints.drainPermits() > 0);

    insertDue(1);

    await().alias("a hint").until(hints::tryAcquire);
  }

  /** Puts four jobs at each of three times, with ids that a signed comparison would misplace. */
  private List<Position> fill(Stage stage, long time) {
    List<Position> positions = new ArrayList<>();
    for (long at = time; at < time + 3; at++) {
      long unique = (time + 3 - at) * 10 + stage.code();
      for (UUID id :
          List.of(
              new UUID(1, unique),
              new UUID(1, -unique),
              new UUID(Long.MAX_VALUE, unique),
              new UUID(-unique, 0))) {
        place(id, stage, at);
        positions.add(new Position(at, id));
      }
    }
    return positions;
  }
}
