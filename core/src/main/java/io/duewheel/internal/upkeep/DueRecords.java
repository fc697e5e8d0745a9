package io.duewheel.internal.upkeep;

import io.duewheel.StoreException;
import io.duewheel.internal.Services;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Pending;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.lifecycle.Expiry;
import io.duewheel.internal.lifecycle.GroupPace;
import io.duewheel.internal.schedule.Firing;
import io.duewheel.internal.timer.Loop;
import io.duewheel.internal.timer.Timers;
import io.duewheel.store.Agenda;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sleeps until a record falls due, and has its owner deal with it: ticks, expiries and chores. */
public final class DueRecords implements Loop.Step {
  private static final Logger log = LoggerFactory.getLogger(DueRecords.class);

  /** Other processes' records are found this often. Schedules announce themselves. */
  private static final long POLL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final int AT_A_TIME = 100;
  private static final long UNKNOWN = -1;

  private final Services services;
  private final Timers timers;
  private final Firing firing;
  private final ChoreRunner chores;
  private final Set<String> unreadable = new HashSet<>();
  private long upSince = UNKNOWN;
  private long retryUnreadableAt;

  public DueRecords(Services services, Timers timers, ChoreRunner chores) {
    this.chores = chores;
    this.services = services;
    this.timers = timers;
    this.firing = new Firing(services.lifecycle(), services.ids());
  }

  @Override
  public long step() {
    if (timers.now() >= retryUnreadableAt) {
      unreadable.clear();
      retryUnreadableAt = timers.now() + TimeUnit.MINUTES.toNanos(1);
    }
    // Forgotten first, so that a failure below counts as downtime.
    long since = upSince;
    upSince = UNKNOWN;
    Agenda agenda = services.store().agenda(AT_A_TIME + unreadable.size());
    long read = timers.now();
    long up = since == UNKNOWN ? agenda.now() : since;
    List<String> due = agenda.due().stream().filter(name -> !unreadable.contains(name)).toList();
    handle(due.stream().filter(name -> !Chores.owns(name)).toList(), up);
    chores.run(due.stream().filter(Chores::owns).toList());
    upSince = up;
    long next =
        agenda.entries().stream()
            .mapToLong(Agenda.Entry::dueAt)
            .filter(at -> at > agenda.now())
            .min()
            .orElse(Long.MAX_VALUE);
    return due.isEmpty()
        ? read + Math.min(POLL_NANOS, TimeUnit.MICROSECONDS.toNanos(next - agenda.now()))
        : Loop.AT_ONCE;
  }

  private void handle(List<String> names, long up) {
    List<Pending<String>> batch =
        names.stream().map(name -> new Pending<String>(draft -> onDue(draft, name, up))).toList();
    services.committer().commit(batch);
    for (int i = 0; i < names.size(); i++) {
      try {
        batch.get(i).result();
      } catch (StoreException e) {
        throw e;
      } catch (RuntimeException e) {
        // Such as a schedule in a zone that this JVM does not know. Another worker may.
        unreadable.add(names.get(i));
        log.error(
            "Cannot deal with {}; leaving it to other workers", names.get(i).replace('\0', ' '), e);
      }
    }
  }

  private String onDue(Draft draft, String name, long up) {
    if (Firing.owns(name)) {
      firing.onDue(draft, name, up);

    } else if (Roster.owns(name)) {
      Roster.onDue(draft, name);
    } else if (GroupPace.owns(name)) {
      GroupPace.onDue(draft, name);
    } else {
      Expiry.onDue(services.lifecycle(), draft, name);
    }
    return name;
  }
}
