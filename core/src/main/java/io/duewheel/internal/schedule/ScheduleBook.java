package io.duewheel.internal.schedule;

import static java.util.Objects.requireNonNullElse;

import io.duewheel.Enqueued;
import io.duewheel.Schedule;
import io.duewheel.ScheduleStatus;
import io.duewheel.Schedules;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rules;
import io.duewheel.internal.query.ListedRecords;
import io.duewheel.store.Commit.RecordWrite;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Keeps the store's schedules. */
public final class ScheduleBook implements Schedules {
  private final Services services;

  public ScheduleBook(Services services) {
    this.services = services;
  }

  @Override
  public ScheduleStatus put(Schedule schedule) {
    String name = schedule.name();
    StoredSchedule.Definition declared =
        StoredSchedule.Definition.of(
            schedule, services.payloads().encode(schedule.job().payload()));
    return services
        .committer()
        .run(
            draft -> {
              StoredSchedule stored = StoredSchedule.read(draft, name);
              if (stored == null || !stored.definition().equals(declared)) {
                stored = requireNonNullElse(stored, new StoredSchedule());
                stored.define(name, declared, draft.now());
                stored.write(draft, name);
                Rules.announceChange(draft);
              }
              return stored.status(name);
            });
  }

  @Override
  public Optional<ScheduleStatus> find(String name) {
    return services
        .committer()
        .run(draft -> Optional.ofNullable(StoredSchedule.read(draft, name)))
        .map(stored -> stored.status(name));
  }

  @Override
  public List<ScheduleStatus> list() {
    return ListedRecords.under(services.store(), StoredSchedule.PREFIX)
        .map(
            record ->
                StoredJson.read(record.getValue(), StoredSchedule.class)
                    .status(record.getKey().substring(StoredSchedule.PREFIX.length())))
        .toList();
  }

  @Override
  public boolean remove(String name) {
    return find(name).isPresent() && services.committer().run(draft -> erase(draft, name));
  }

  @Override
  public boolean pause(String name) {
    return change(name, (draft, stored) -> stored.paused = true);
  }

  @Override
  public boolean resume(String name) {
    return change(
        name,
        (draft, stored) -> {
          if (stored.paused) {
            stored.paused = false;
            stored.nextTick =
                new Ticks(stored.definition().toSchedule(name), stored.nextTick).after(draft.now());
            Rules.announceChange(draft);
          }
        });
  }

  @Override
  public Optional<Enqueued> runNow(String name) {
    UUID id = services.ids().next();
    Firing firing = new Firing(services.lifecycle(), services.ids());
    return services
        .committer()
        .run(
            draft -> {
              StoredSchedule stored = StoredSchedule.read(draft, name);
              if (stored == null) {
                return Optional.empty();
              }
              Enqueued enqueued =
                  firing.enqueue(
                      draft, stored, stored.definition().toSchedule(name), id, draft.now(), false);
              stored.write(draft, name);
              return Optional.of(enqueued);
            });
  }

  private static boolean erase(Draft draft, String name) {
    draft.write(StoredSchedule.PREFIX + name, null, RecordWrite.NEVER);
    return true;
  }

  private boolean change(String name, BiConsumer<Draft, StoredSchedule> change) {
    return services
        .committer()
        .run(
            draft -> {
              StoredSchedule stored = StoredSchedule.read(draft, name);
              if (stored != null) {
                change.accept(draft, stored);
                stored.write(draft, name);
              }
              return stored != null;
            });
  }
}
