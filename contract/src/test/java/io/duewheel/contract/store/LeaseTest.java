package io.duewheel.contract.store;

import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.store.Claim;
import io.duewheel.store.Commit;
import io.duewheel.store.Lane;
import io.duewheel.store.Position;
import io.duewheel.store.Renewal;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

class LeaseTest extends StoreTest {
  private static final long TOKEN = -0x1234_5678_9abc_def1L;

  @OnEveryStore
  void aClaimLeasesTheFrontOfEachLaneThatItNames() {
    insertDue(5);
    apply(
        inserting(
            List.of(
                newJob(id(6), OTHER_LANE, 0),
                newJob(id(7), new Lane("queue", "type", 9, false), 0))));
    StoredJob first = read(id(1));

    Claim claim =
        store.claim(List.of(take(2), new Take(OTHER_LANE, Position.FIRST, 9, 2 * MINUTE)), TOKEN);

    assertThat(claim.jobs()).map(StoredJob::id).containsExactlyInAnyOrder(id(1), id(2), id(6));
    claim.jobs().forEach(job -> assertSameJob(read(job.id()), job));
    assertSameJob(read(id(1)), first.leased(TOKEN, TOKEN, claim.now() + MINUTE));
    assertThat(read(id(6)).at()).isEqualTo(claim.now() + 2 * MINUTE);
    assertThat(peek(LANE.shelf(Stage.WAITING).first(9)))
        .map(Position::id)
        .containsExactly(id(3), id(4), id(5));
    assertThat(store.commit(changing(first, moved(first, Stage.CANCELLED, now())))).isFalse();
  }

  @OnEveryStore
  void aClaimTakesOnlyJobsThatAreWaitingAndDue() {
    for (Stage stage : Stage.values()) {
      place(id(stage.code()), stage, now());
    }
    place(id(99), Stage.WAITING, now() + 60 * MINUTE);

    assertThat(claim(99)).map(StoredJob::id).containsExactly(id(Stage.WAITING.code()));
    assertThat(claim(99)).isEmpty();
  }

  @OnEveryStore(except = REDIS)
  void aClaimOfOneLeasesOneEvenOnStaleStatistics() throws SQLException {
    place(id(0), Stage.WAITING, 1);
    sandbox.sql().analyze();
    insertDue(5000);

    assertThat(claim(1)).hasSize(1);
    assertThat(peek(LANE.shelf(Stage.RUNNING).first(10))).hasSize(1);
  }

  @OnEveryStore
  void racingClaimsNeverShareAJob() throws Exception {
    insertDue(1000);
    List<Store> stores = List.of(store, sandbox.openStore());

    List<List<UUID>> shares =
        together(
            4,
            racer -> {
              List<UUID> share = new ArrayList<>();
              while (!peek(LANE.shelf(Stage.WAITING).first(1)).isEmpty()) {
                stores
                    .get(racer % 2)
                    .claim(List.of(take(17)), racer + 1)
                    .jobs()
                    .forEach(job -> share.add(job.id()));
              }
              return share;
            });

    assertThat(shares.stream().flatMap(List::stream)).hasSize(1000).doesNotHaveDuplicates();
  }

  @OnEveryStore
  void aRenewalExtendsTheLeaseAndDefeatsAnEarlierReclaim() {
    insertDue(1);
    StoredJob claimed = claim(1).get(0);
    long before = now();

    Renewal renewal = store.renew(List.of(claimed), 5 * MINUTE, 77);

    assertThat(renewal.jobs()).containsExactly(claimed.id());
    assertThat(renewal.until() - 5 * MINUTE).isBetween(before, now());
    assertSameJob(read(claimed.id()), claimed.leased(TOKEN, 77, renewal.until()));
    assertThat(peek(claimed.shelf().first(9)))
        .containsExactly(new Position(renewal.until(), claimed.id()));
    assertThat(store.commit(changing(claimed, moved(claimed, Stage.WAITING, 1)))).isFalse();
  }

  @OnEveryStore
  void aRenewalPassesOverJobsThatHaveChanged() {
    insertDue(4);
    List<StoredJob> claimed = claim(4);
    StoredJob finished = claimed.get(0);
    StoredJob takenOver = claimed.get(1);
    apply(changing(finished, moved(finished, Stage.SUCCEEDED, now())));
    apply(changing(takenOver, takenOver.leased(5, 5, 1)));
    apply(new Commit(List.of(claimed.get(2)), List.of(), List.of(), List.of()));

    assertThat(store.renew(claimed, MINUTE, 77).jobs()).containsExactly(claimed.get(3).id());
    assertSameJob(read(takenOver.id()), takenOver.leased(5, 5, 1));
  }

  @OnEveryStore
  void anExpiredLeaseCanStillBeRenewed() {
    StoredJob expired = place(id(1), Stage.RUNNING, 1);

    assertThat(store.renew(List.of(expired), MINUTE, 77).jobs()).containsExactly(id(1));
  }

  private List<StoredJob> claim(int count) {
    return store.claim(List.of(take(count)), TOKEN).jobs();
  }

  private static Take take(int count) {
    return new Take(LANE, Position.FIRST, count, MINUTE);
  }
}
