package io.duewheel.contract.group;

import static io.duewheel.JobState.BLOCKED;
import static io.duewheel.JobState.CANCELLED;
import static io.duewheel.JobState.DEAD;
import static io.duewheel.JobState.READY;
import static io.duewheel.JobState.SUCCEEDED;
import static io.duewheel.contract.harness.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Action;
import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.IdSequence;
import io.duewheel.JobQuery;
import io.duewheel.Limit;
import io.duewheel.OnConflict;
import io.duewheel.Snooze;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.HeldAttempt;
import io.duewheel.contract.harness.HeldJobs;
import io.duewheel.contract.harness.Journal;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

class OrderedGroupTest extends FlowTest {
  @OnEveryStore
  void groupsKeepTheirOrderThroughDelaysRetriesSnoozesAndPriorities() {
    Set<String> snoozed = ConcurrentHashMap.newKeySet();
    Journal journal =
        new Journal(
            job -> {
              if (job.payload().equals("1") && job.attempt() == 1) {
                throw new TemporaryFailure("not yet");
              }
              if (job.payload().equals("3") && snoozed.add(job.id())) {
                throw new Snooze(Duration.ofMillis(100));
              }
            });
    crew(journal);

    enqueue(
        24,
        i ->
            (i % 3 == 0 ? NOTE : MEMO)
                .job(Integer.toString(i / 4))
                .group("g" + i % 4)
                .priority(i / 4)
                .delay(Duration.ofMillis(i / 4 % 2 == 0 ? 200 : 0))
                .backoff(Backoff.fixed(Duration.ofMillis(100))));

    awaitCount(SUCCEEDED, 24);
    for (int group = 0; group < 4; group++) {
      assertThat(journal.startedIn("g" + group))
          .containsExactly("0", "1", "1", "2", "3", "3", "4", "5");
    }
    assertThat(journal.mostAtOnce()).isOne();
    assertNoLeaks();
  }

  @OnEveryStore
  void aGroupHoldsUpNeitherOtherGroupsNorItsNamesakeInAnotherQueue() {
    enqueue(note(0).group("g").delay(HOUR));

    List<String> ids =
        Stream.of(
                note(1).group("g"),
                note(2).group("G"),
                note(3),
                NOTE.inQueue("other").job("4").group("g"))
            .map(this::enqueue)
            .toList();

    assertThat(states(ids)).containsExactly(BLOCKED, READY, READY, READY);
  }

  @OnEveryStore
  void jobsMayLeaveFromAnyPlaceInTheLine() {
    List<String> ids = enqueue(7, i -> note(i).group("g"));

    jobs.cancel(ids.get(2));
    jobs.delete(ids.get(3));
    jobs.cancel(ids.get(6));
    jobs.delete(ids.get(0));
    enqueue(note(7).group("g"));

    assertThat(ids(inState(READY))).containsExactly(ids.get(1));
    assertThat(runAll()).containsExactly("1", "4", "5", "7");
    assertNoLeaks();
  }

  @OnEveryStore
  void cancellingAWholeGroupAtOnceLeavesNothingBehind() {
    enqueue(50, i -> note(i).group("g"));

    jobs.actOnAll(
        JobQuery.all().group("g"), Action.cancel(), Double.POSITIVE_INFINITY, progress -> {});

    assertThat(count(CANCELLED)).isEqualTo(50);
    assertThat(job(enqueue(note(50).group("g"))).state()).isEqualTo(READY);
    assertNoLeaks();
  }

  @OnEveryStore
  void aReplacedJobKeepsItsPlaceUnlessItChangesItsGroup() {
    enqueue(4, i -> note(i).group("g").key("k" + i));

    enqueue(NOTE.job("new 1").group("g").key("k1").priority(9).onConflict(OnConflict.REPLACE));
    enqueue(NOTE.job("new 0").key("k0").onConflict(OnConflict.REPLACE));
    enqueue(NOTE.job("moved").group("h").key("k2").delay(HOUR).onConflict(OnConflict.REPLACE));

    assertThat(runAll()).containsExactly("new 0", "new 1", "3");
    assertNoLeaks();
  }

  @OnEveryStore
  void theSuccessorOfARunningJobJoinsTheEndOfTheGroup() {
    enqueue(2, i -> note(i).group("g").key("k" + i));
    HeldJobs held = hold(NOTE);
    HeldAttempt first = held.next();

    String successor = enqueue(note(2).group("g").key("k0").onConflict(OnConflict.REPLACE));
    first.fail();
    held.releaseAll();

    awaitState(successor, SUCCEEDED);
    assertThat(held.started()).containsExactly("0", "1", "2");
  }

  @OnEveryStore
  void anExpiredJobLeavesItsGroup() {
    Instant soon = Instant.now().plusMillis(300);
    enqueue(note(0).group("g").delay(HOUR).expiresAt(soon));
    enqueue(note(1).group("g"));
    enqueue(note(2).group("g").delay(HOUR).expiresAt(soon));
    String last = enqueue(note(3).group("g"));
    Journal journal = new Journal();

    work(NOTE, journal);

    awaitState(last, SUCCEEDED);
    assertThat(journal.started()).containsExactly("1", "3");
    assertNoLeaks();
  }

  @OnEveryStore
  void aCrashedJobRunsAgainBeforeTheRestOfItsGroup() {
    enqueue(3, i -> note(i).group("g"));
    assertThat(crashWhileRunning()).isEqualTo("0");
    Journal journal = new Journal();

    survivor(journal);

    awaitCount(SUCCEEDED, 3);
    assertThat(journal.started()).isEqualTo(numbers(3));
  }

  @OnEveryStore
  void aDeadJobBlocksItsGroupUntilItIsRetriedOrCancelled() {
    List<String> ids = enqueue(3, i -> note(i).group("g"));
    drain(NOTE, DIE);
    assertThat(states(ids)).containsExactly(DEAD, BLOCKED, BLOCKED);

    jobs.cancel(ids.get(0));
    drain(NOTE, DIE);
    assertThat(states(ids)).containsExactly(CANCELLED, DEAD, BLOCKED);

    jobs.retry(ids.get(1));
    assertThat(runAll()).containsExactly("1", "2");
    assertNoLeaks();
  }

  @OnEveryStore
  void racingProducersEachKeepTheirOrderWhileWorkersEmptyTheGroup() throws Exception {
    Journal journal = new Journal();
    crew(journal);

    together(
        3,
        producer -> {
          Duewheel own = sandbox.open();
          return numbers(25).stream()
              .map(number -> own.enqueue(NOTE.job(producer + ":" + number).group("g")))
              .toList();
        });

    awaitCount(SUCCEEDED, 75);
    for (String producer : numbers(3)) {
      assertThat(journal.started())
          .filteredOn(payload -> payload.startsWith(producer + ":"))
          .map(payload -> payload.substring(2))
          .isEqualTo(numbers(25));
    }
    assertThat(journal.mostAtOnce()).isOne();
    assertNoLeaks();
  }

  @OnEveryStore
  void theOrderIsThatOfTheCommitsWhateverTheIdsSay() {
    IdSequence ids = jobs.newIds();
    List<Duewheel> producers = List.of(jobs, sandbox.open());

    for (int i = 0; i < 6; i++) {
      producers.get(i % 2).enqueue(note(i).group("g").id(ids.get(6 - i)));
    }

    assertThat(runAll()).isEqualTo(numbers(6));
  }

  @OnEveryStore
  void aLongGroupStarvesNoOther() {
    enqueue(30, i -> note(i).group("long"));
    enqueue(NOTE.job("short").group("short"));

    assertThat(runAll().indexOf("short")).isOne();
  }

  @OnEveryStore
  void aGroupsRateSpacesItsJobsAndKeepsTheirOrder() {
    jobs.controls().setLimit(Limit.rate(EACH_GROUP, 10, Duration.ofSeconds(1)));
    Journal journal = new Journal();
    crew(journal);
    Instant since = Instant.now();

    assertPaced(enqueue(6, i -> note(i).group("g")), since, Duration.ofMillis(100));

    assertThat(journal.started()).isEqualTo(numbers(6));
  }
}
