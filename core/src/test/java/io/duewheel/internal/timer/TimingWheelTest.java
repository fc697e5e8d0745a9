package io.duewheel.internal.timer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimingWheelTest {
  private record Scheduled(long deadline, int number) {}

  @Property(tries = 300, seed = "20270102")
  void firesWhatAPriorityQueueWould(@ForAll long seed) {
    Random random = new Random(seed);
    TimingWheel<Scheduled> wheel = new TimingWheel<>();
    Queue<Scheduled> model = new PriorityQueue<>(Comparator.comparingLong(Scheduled::deadline));
    Map<Scheduled, TimingWheel.Timer<Scheduled>> timers = new HashMap<>();
    List<Scheduled> everAdded = new ArrayList<>();
    long now = 0;
    for (int step = 0; step < 400; step++) {
      int choice = random.nextInt(10);
      if (choice < 6) {
        Scheduled one = new Scheduled(now + span(random, 62), step);
        timers.put(one, wheel.add(one.deadline(), one));
        model.add(one);
        everAdded.add(one);
      } else if (choice < 7 && !everAdded.isEmpty()) {
        Scheduled one = everAdded.get(random.nextInt(everAdded.size()));
        wheel.cancel(timers.get(one));
        model.remove(one);
      } else {
        now += span(random, 50);
        List<Scheduled> fired = new ArrayList<>();
        wheel.advance(now, fired::add);
        List<Scheduled> expected = new ArrayList<>();
        while (!model.isEmpty() && model.peek().deadline() <= now) {
          expected.add(model.poll());
        }
        assertThat(fired).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(fired).isSortedAccordingTo(Comparator.comparingLong(Scheduled::deadline));
        assertThat(wheel.nextDeadline()).isGreaterThan(now);
      }
      assertThat(wheel.nextDeadline())
          .isLessThanOrEqualTo(model.isEmpty() ? TimingWheel.NEVER : model.peek().deadline());
      assertThat(wheel.nextDeadline() == TimingWheel.NEVER).isEqualTo(model.isEmpty());
    }
  }

  @Test
  void wakesOnceForADistantTimer() {
    TimingWheel<String> wheel = new TimingWheel<>();
    long inAYear = Duration.ofDays(365).toNanos() + 12_345;
    wheel.add(inAYear, "due");
    List<String> fired = new ArrayList<>();

    assertThat(wheel.nextDeadline()).isEqualTo(inAYear);
    wheel.advance(inAYear - 1, fired::add);
    assertThat(fired).isEmpty();
    wheel.advance(inAYear, fired::add);
    assertThat(fired).containsExactly("due");
  }

  @Test
  void aDeadlineThatHasPassedFiresAtTheNextAdvance() {
    TimingWheel<String> wheel = new TimingWheel<>();
    List<String> fired = new ArrayList<>();
    wheel.add(1000, "first");
    wheel.advance(1000, fired::add);

    wheel.add(5, "late");
    wheel.advance(1000, fired::add);

    assertThat(fired).containsExactly("first", "late");
  }

  /** As likely to be of one order of magnitude as of another, so that every level is used. */
  private static long span(Random random, int mostBits) {
    return random.nextLong(1L << random.nextInt(mostBits));
  }
}
