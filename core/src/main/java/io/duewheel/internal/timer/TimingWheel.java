package io.duewheel.internal.timer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchical timing wheel: adding and cancelling take constant time. Each level has 64 slots,
 * each 64 times as wide as those of the level below. A timer sits at the highest level at which its
 * deadline differs from the present, and moves down as that slot comes up. A bitmap per level finds
 * the next occupied slot, so time jumps there and never ticks.
 *
 * <p>Time is an argument, in any unit, from 0 up. Not safe for concurrent use.
 */
public final class TimingWheel<T> {
  public static final long NEVER = Long.MAX_VALUE;

  private static final int BITS = 6;
  private static final int SLOTS = 1 << BITS;
  private static final int LEVELS = (Long.SIZE + BITS - 1) / BITS;

  /** A scheduled value. Timers form a ring per slot, through a head that holds no value. */
  public static final class Timer<T> {
    private final @Nullable T value;

    /** For a head: no later than the earliest deadline in its slot. */
    private long deadline;

    private int slot;
    private Timer<T> previous = this;
    private Timer<T> next = this;

    private Timer(@Nullable T value, long deadline) {
      this.value = value;
      this.deadline = deadline;
    }
  }

  private final List<Timer<T>> heads = new ArrayList<>();
  private final long[] occupied = new long[LEVELS];
  private long present;

  public TimingWheel() {
    for (int i = 0; i < LEVELS * SLOTS; i++) {
      heads.add(new Timer<>(null, NEVER));
    }
  }

  /** Schedules a value. A deadline that has passed is due at the next {@link #advance}. */
  public Timer<T> add(long deadline, T value) {
    Timer<T> timer = new Timer<>(value, Math.max(deadline, present));
    link(timer);
    return timer;
  }

  /** Does nothing if the timer has fired or was cancelled before. */
  public void cancel(Timer<T> timer) {
    if (timer.next != timer) {
      unlink(timer);
    }
  }

  /** When to advance next: the earliest deadline, or sooner after a cancel; else {@link #NEVER}. */
  public long nextDeadline() {
    int slot = nextSlot();
    return slot < 0 ? NEVER : heads.get(slot).deadline;
  }

  /** Moves time on to {@code now}, and hands over each value that is due, earliest first. */
  public void advance(long now, Consumer<T> due) {
    for (int slot = nextSlot(); slot >= 0 && heads.get(slot).deadline <= now; slot = nextSlot()) {
      Timer<T> head = heads.get(slot);
      // Nothing is earlier than this, so every timer of the slot now belongs on a lower level.
      present = head.deadline;
      while (head.next != head) {
        Timer<T> timer = head.next;
        unlink(timer);
        if (timer.deadline == present) {
          due.accept(requireNonNull(timer.value));
        } else {
          link(timer);
        }
      }
    }
  }

  private int nextSlot() {
    for (int level = 0; level < LEVELS; level++) {
      if (occupied[level] != 0) {
        return level * SLOTS + Long.numberOfTrailingZeros(occupied[level]);
      }
    }
    return -1;
  }

  private void link(Timer<T> timer) {
    int highestDifference =
        Long.SIZE - 1 - Long.numberOfLeadingZeros((timer.deadline ^ present) | 1);
    int level = highestDifference / BITS;
    int index = (int) (timer.deadline >>> (level * BITS)) & (SLOTS - 1);
    timer.slot = level * SLOTS + index;
    occupied[level] |= 1L << index;

    Timer<T> head = heads.get(timer.slot);
    head.deadline = Math.min(head.deadline, timer.deadline);
    timer.previous = head.previous;
    timer.next = head;
    head.previous.next = timer;
    head.previous = timer;
  }

  private void unlink(Timer<T> timer) {
    timer.previous.next = timer.next;
    timer.next.previous = timer.previous;
    timer.previous = timer;
    timer.next = timer;

    Timer<T> head = heads.get(timer.slot);
    if (head.next == head) {
      head.deadline = NEVER;
      occupied[timer.slot / SLOTS] &= ~(1L << (timer.slot % SLOTS));
    }
  }
}
