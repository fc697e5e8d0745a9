package io.duewheel;

import java.util.List;
import java.util.Optional;

/** The store's schedules. Any running worker fires them, and each tick enqueues exactly one job. */
public interface Schedules {

  /**
   * Stores a schedule under its name. Doing so at each start is safe: one that exists keeps its
   * pause, and its next tick too unless the timing has changed.
   */
  ScheduleStatus put(Schedule schedule);

  Optional<ScheduleStatus> find(String name);

  /** Every schedule, in order of name. */
  List<ScheduleStatus> list();

  /** Removes a schedule but not the jobs that it enqueued. False if there is none. */
  boolean remove(String name);

  /** False if there is no such schedule. */
  boolean pause(String name);

  /** Goes on from the next tick; those during the pause are left out. False if there is none. */
  boolean resume(String name);

  /** Enqueues the schedule's job now, whatever its pause and policies. Empty if there is none. */
  Optional<Enqueued> runNow(String name);
}
