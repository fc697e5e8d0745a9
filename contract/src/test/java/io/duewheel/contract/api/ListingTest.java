package io.duewheel.contract.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.duewheel.Action;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.OnConflict;
import io.duewheel.Page;
import io.duewheel.QueueStats;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import io.duewheel.contract.harness.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

class ListingTest extends QueueTest {
  @OnEveryStore
  void pagesGoStateByStateAndReachEveryJobOnce() {
    Map<JobState, List<String>> expected = new EnumMap<>(JobState.class);
    for (JobState state : EnumSet.complementOf(EnumSet.of(JobState.BLOCKED))) {
      List<String> ids = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        String id = jobIn(state, JobType.of(state + "-" + i, String.class).job("").key("k"));
        ids.add(job(id).finishedAt() == null ? i : 0, id);
      }
      expected.put(state, ids);
    }
    expected.put(
        JobState.BLOCKED,
        enqueue(
            3,
            i ->
                JobType.of("RUNNING-" + i, String.class)
                    .job("")
                    .key("k")
                    .onConflict(OnConflict.REPLACE)));

    expected.forEach(
        (state, ids) -> {
          assertThat(pageThrough(inState(state).limit(2)))
              .as("%s", state)
              .containsExactlyInAnyOrderElementsOf(ids);
          assertThat(count(state)).as("%s", state).isEqualTo(3);
        });
    // Running jobs are left out of the order, which their renewals change.
    assertThat(pageThrough(JobQuery.all().limit(2)))
        .hasSize(21)
        .endsWith(expected.values().stream().skip(1).flatMap(List::stream).toArray(String[]::new));
  }

  @OnEveryStore
  void manyJobsWithOneDueTimeArePagedInEnqueueOrder() {
    Instant time = Instant.now().plus(HOUR);
    List<String> ids =
        enqueue(2500, i -> (i % 5 == 0 ? MEMO : NOTE).job("").runAt(time).priority(i % 2));

    assertThat(pageThrough(JobQuery.all().limit(333))).isEqualTo(ids);
  }

  @OnEveryStore
  void manyJobsThatFinishedTogetherArePagedNewestFirst() {
    List<String> ids = enqueue(1500, i -> NOTE.job(""));
    jobs.actOnAll(JobQuery.all(), Action.cancel(), Double.POSITIVE_INFINITY, sofar -> {});

    List<Job> listed = jobs.stream(JobQuery.all().limit(70)).toList();

    assertThat(listed.stream().map(Job::id).sorted()).isEqualTo(ids.stream().sorted().toList());
    assertThat(listed).map(Job::finishedAt).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @OnEveryStore
  void bulkyJobsArePagedAmongTheOthers() {
    String bulk = "x".repeat(100_000);
    List<String> ids = enqueue(120, i -> NOTE.job(i % 3 == 0 ? "" : bulk));

    assertThat(pageThrough(inState(JobState.READY))).isEqualTo(ids);
  }

  @OnEveryStore
  void aCursorSurvivesTheRemovalOfTheJobsBeforeIt() {
    List<String> ids = enqueue(6, i -> NOTE.job(""));
    Page first = jobs.list(JobQuery.all().limit(3));
    first.jobs().forEach(job -> jobs.delete(job.id()));

    Page second = sandbox.open().list(JobQuery.all().limit(3).cursor(first.cursor()));

    assertThat(second.jobs()).map(Job::id).isEqualTo(ids.subList(3, 6));
  }

  @OnEveryStore
  void eachFilterNarrowsTheList() {
    String dead = jobIn(JobState.DEAD, NOTE.job(""));
    String elsewhere = enqueue(NOTE.inQueue("other").job(""));
    String keyed = enqueue(MEMO.job("").key("k"));

    assertThat(ids(JobQuery.all().queue("other"))).containsExactly(elsewhere);
    assertThat(ids(JobQuery.all().type("note"))).containsExactly(elsewhere, dead);
    assertThat(ids(JobQuery.all().key("k"))).containsExactly(keyed);
    assertThat(ids(JobQuery.all().error("peles"))).containsExactly(dead);
    assertThat(ids(JobQuery.all().since(job(elsewhere).enqueuedAt())))
        .containsExactly(elsewhere, keyed);
    assertThat(jobs.list(JobQuery.all().queue("unknown"))).isEqualTo(new Page(List.of(), null));
  }

  @OnEveryStore
  void aMangledCursorIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs.list(JobQuery.all().cursor("mangled")))
        .withMessageContaining("cursor");
  }

  @OnEveryStore
  void eachQueueIsCountedByItself() {
    assertThat(jobs.stats()).isEmpty();
    enqueue(7, i -> NOTE.inQueue("b").job("").priority(i).delay(i < 3 ? Duration.ZERO : HOUR));
    enqueue(MEMO.inQueue("a").job("").delay(HOUR));

    List<QueueStats> stats = sandbox.open().stats();

    assertThat(stats)
        .extracting(
            QueueStats::name,
            queue -> queue.count(JobState.READY),
            queue -> queue.count(JobState.SCHEDULED),
            QueueStats::lowerBounds)
        .containsExactly(tuple("a", 0L, 1L, Set.of()), tuple("b", 3L, 4L, Set.of()));
    assertThat(stats.get(0).oldestReadyAge()).isNull();
    assertThat(stats.get(1).oldestReadyAge()).isBetween(Duration.ZERO, Waiting.PATIENCE);
  }

  private List<String> pageThrough(JobQuery query) {
    List<String> ids = new ArrayList<>();
    String cursor = null;
    do {
      Page page = jobs.list(query.cursor(cursor));
      assertThat(page.jobs().size()).isLessThanOrEqualTo(query.limit());
      page.jobs().forEach(job -> ids.add(job.id()));
      cursor = page.cursor();
    } while (cursor != null);
    return ids;
  }
}
