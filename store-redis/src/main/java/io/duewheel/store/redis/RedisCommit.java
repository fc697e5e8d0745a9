package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.duewheel.store.Commit;
import io.duewheel.store.Commit.Insert;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.IdBytes;
import io.duewheel.store.Shelf;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells a commit out as the steps of {@code commit.lua}: few commands, each on many jobs. */
final class RedisCommit {
  private static final byte[] NOTHING = {};

  private final Keys keys;
  private final Commit commit;
  private final ScriptCall call;

  private RedisCommit(Keys keys, Commit commit) {
    this.keys = keys;
    this.commit = commit;
    this.call = keys.newCall();
  }

  static ScriptCall of(Keys keys, Commit commit, long roughTime) {
    RedisCommit steps = new RedisCommit(keys, commit);
    steps.check();
    steps.remove();
    steps.put();
    steps.insert();
    steps.writeRecords();
    steps.listRecords();
    steps.announce(roughTime);
    return steps.call;
  }

  private void check() {
    if (!commit.records().isEmpty()) {
      step("values", Keys.RECORDS)
          .span(commit.records().stream().map(write -> write.name().getBytes(UTF_8)).toList())
          .span(
              commit.records().stream()
                  .map(write -> requireNonNullElse(write.expected(), "").getBytes(UTF_8))
                  .toList());
    }
    absent(Keys.JOBS, ids(commit.inserts().stream().map(Insert::job)));
    absent(Keys.LEASES, ids(commit.removals().stream().filter(job -> !isRunning(job))));
    versions(Keys.LEASES, 0, commit.removals().stream().filter(RedisCommit::isRunning));
    versions(
        Keys.JOBS,
        Bodies.VERSION_OFFSET,
        commit.removals().stream().filter(job -> !isRunning(job)));
  }

  private void remove() {
    byShelf(commit.removals(), job -> job)
        .forEach((shelf, jobs) -> command("ZREM", call.key(keys.shelf(shelf)), ids(jobs.stream())));
    command("HDEL", Keys.LEASES, ids(commit.removals().stream().filter(RedisCommit::isRunning)));
    Set<UUID> kept = commit.puts().stream().map(StoredJob::id).collect(Collectors.toSet());
    command(
        "HDEL", Keys.JOBS, ids(commit.removals().stream().filter(job -> !kept.contains(job.id()))));
  }

  private void put() {
    List<byte[]> bodies = new ArrayList<>();
    List<byte[]> leases = new ArrayList<>();
    byShelf(commit.puts(), job -> job)
        .forEach(
            (shelf, jobs) -> {
              List<byte[]> members = new ArrayList<>();
              for (StoredJob job : jobs) {
                byte[] id = IdBytes.of(job.id());
                Collections.addAll(members, text(job.at()), id);
                Collections.addAll(bodies, id, Bodies.body(job, keys.lanes.idOf(shelf.lane())));
                if (isRunning(job)) {
                  Collections.addAll(leases, id, Bodies.lease(job));
                }
              }
              command("ZADD", call.key(keys.shelf(shelf)), members);
            });
    command("HSET", Keys.JOBS, bodies);
    command("HSET", Keys.LEASES, leases);
  }

  private void insert() {
    byShelf(commit.inserts(), Insert::job)
        .forEach(
            (shelf, inserts) -> {
              List<byte[]> values = new ArrayList<>();
              long lane = keys.lanes.idOf(shelf.lane());
              Insert previous = null;
              for (Insert insert : inserts) {
                if (previous == null
                    || previous.delay() != insert.delay()
                    || previous.job().dueAt() != insert.job().dueAt()) {
                  Collections.addAll(
                      values, NOTHING, Bodies.number(insert.job().dueAt()), text(insert.delay()));
                }
                Collections.addAll(
                    values, IdBytes.of(insert.job().id()), Bodies.unstamped(insert.job(), lane));
                previous = insert;
              }
              step("insert", call.key(keys.shelf(shelf))).span(values);
            });
    List<byte[]> lanes = new ArrayList<>();
    commit
        .lanes()
        .forEach(lane -> Collections.addAll(lanes, text(keys.lanes.idOf(lane)), lane.encode()));
    command("HSET", Keys.LANES, lanes);
  }

  private void writeRecords() {
    List<byte[]> deleted = new ArrayList<>();
    List<byte[]> set = new ArrayList<>();
    List<byte[]> undated = new ArrayList<>();
    List<byte[]> dated = new ArrayList<>();
    for (RecordWrite write : commit.records()) {
      byte[] name = write.name().getBytes(UTF_8);
      if (write.value() == null) {
        deleted.add(name);
      } else {
        Collections.addAll(set, name, write.value().getBytes(UTF_8));
      }
      if (write.value() != null && write.dueAt() != RecordWrite.NEVER) {
        Collections.addAll(dated, text(write.dueAt()), name);
      } else if (write.expected() != null) {
        undated.add(name);
      }
    }
    command("HDEL", Keys.RECORDS, deleted);
    command("HSET", Keys.RECORDS, set);
    command("ZREM", Keys.DUE, undated);
    command("ZADD", Keys.DUE, dated);
  }

  private void listRecords() {
    List<byte[]> unlisted = new ArrayList<>();
    List<byte[]> listed = new ArrayList<>();
    for (RecordWrite write : commit.records()) {
      if (write.name().startsWith(Store.LISTED) && write.value() == null) {
        unlisted.add(write.name().getBytes(UTF_8));
      } else if (write.name().startsWith(Store.LISTED) && write.expected() == null) {
        Collections.addAll(listed, text(0), write.name().getBytes(UTF_8));
      }
    }
    command("ZREM", Keys.LISTED, unlisted);
    command("ZADD", Keys.LISTED, listed);
  }

  private void announce(long roughTime) {
    List<byte[]> hints =
        keys.lanes.hintsFor(commit, roughTime).stream().map(RedisCommit::text).toList();
    if (!hints.isEmpty()) {
      step("publish", 0).add(keys.channel()).span(hints);
    }
  }

  private void absent(int key, List<byte[]> ids) {
    if (!ids.isEmpty()) {
      step("absent", key).span(ids);
    }
  }

  private void versions(int key, int offset, Stream<StoredJob> jobs) {
    jobs.collect(Collectors.groupingBy(StoredJob::version))
        .forEach(
            (version, same) ->
                step("version", key)
                    .add(offset)
                    .add(Bodies.number(version))
                    .span(ids(same.stream())));
  }

  private void command(String name, int key, List<byte[]> arguments) {
    if (!arguments.isEmpty()) {
      step("call", key).add(name).span(arguments);
    }
  }

  private ScriptCall step(String name, int key) {
    return call.add(name).add(key);
  }

  private static <T> Map<Shelf, List<T>> byShelf(List<T> items, Function<T, StoredJob> job) {
    return items.stream().collect(Collectors.groupingBy(item -> job.apply(item).shelf()));
  }

  private static List<byte[]> ids(Stream<StoredJob> jobs) {
    return jobs.map(job -> IdBytes.of(job.id())).toList();
  }

  private static boolean isRunning(StoredJob job) {
    return job.stage() == Stage.RUNNING;
  }

  private static byte[] text(long number) {
    return Long.toString(number).getBytes(UTF_8);
  }
}
