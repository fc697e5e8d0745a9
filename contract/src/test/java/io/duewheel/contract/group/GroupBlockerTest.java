package io.duewheel.contract.group;

import static io.duewheel.JobState.DEAD;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Job;
import io.duewheel.contract.harness.FlowTest;
import io.duewheel.contract.harness.OnEveryStore;
import java.time.Duration;
import java.util.List;

class GroupBlockerTest extends FlowTest {
  @OnEveryStore
  void aHeadThatIsDeadDelayedOrWaitingIsListedByGroup() {
    String dead = jobIn(DEAD, note(0).group("a"));
    String delayed = enqueue(note(0).group("b").delay(HOUR));
    String waiting = enqueue(note(0).group("c").after(delayed));
    enqueue(note(0).group("ready"));
    enqueue(note(0).group("alone").delay(HOUR));
    List.of("c", "b", "a", "ready").forEach(group -> enqueue(note(1).group(group)));

    assertThat(blockers()).containsExactly(dead, delayed, waiting);
  }

  @OnEveryStore
  void theListFollowsTheHeadOfAGroup() {
    List<String> ids = enqueue(3, i -> note(i).group("g").delay(i == 1 ? HOUR : Duration.ZERO));
    assertThat(blockers()).isEmpty();

    drain(NOTE, DIE);
    assertThat(blockers()).containsExactly(ids.get(0));

    jobs.retry(ids.get(0));
    assertThat(blockers()).isEmpty();

    drain(NOTE, SUCCEED);
    assertThat(blockers()).containsExactly(ids.get(1));

    jobs.cancel(ids.get(2));
    assertThat(blockers()).isEmpty();
    assertNoLeaks();
  }

  @OnEveryStore
  void moreBlockersThanAPageAreAllListed() {
    List<String> ids = enqueue(2 * 1100, i -> note(i).group("g" + i % 1100).delay(HOUR));

    assertThat(blockers()).hasSize(1100).hasSameElementsAs(ids.subList(0, 1100));
  }

  private List<String> blockers() {
    return jobs.groupBlockers().map(Job::id).toList();
  }
}
