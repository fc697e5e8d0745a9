package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.duewheel.Retention;
import io.duewheel.StoreInfo;
import io.duewheel.store.Agenda;
import io.duewheel.store.Chunks;
import io.duewheel.store.Claim;
import io.duewheel.store.Commit;
import io.duewheel.store.IdBytes;
import io.duewheel.store.Lane;
import io.duewheel.store.Peek;
import io.duewheel.store.Position;
import io.duewheel.store.Prefixes;
import io.duewheel.store.Range;
import io.duewheel.store.Renewal;
import io.duewheel.store.RoughClock;
import io.duewheel.store.Shelf;
import io.duewheel.store.Snapshot;
import io.duewheel.store.Stage;
import io.duewheel.store.Store;
import io.duewheel.store.StoreSettings;
import io.duewheel.store.StoreUrl;
import io.duewheel.store.StoredJob;
import io.duewheel.store.Take;
import io.duewheel.store.Watch;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/** The store's operations, each as one call of a script. */
final class RedisStore implements Store {
  private static final int FORMAT = 1;

  /** A script blocks the server, so a long list of ranges takes several. */
  private static final int RANGES_PER_CALL = 500;

  private static final int RANGES_HEADER = 3;

  private final RedisServer server;
  private final Keys keys;
  private final RoughClock clock = new RoughClock();
  private final Replicas replicas;
  private final StoreInfo info;

  RedisStore(RedisServer server, StoreUrl url, StoreSettings settings) {
    this.server = server;
    keys = new Keys(settings.prefix());
    ServerFacts facts = server.use(ServerFacts::of);
    facts.requireSafe(url);
    replicas = new Replicas(url, facts);
    info = new StoreInfo(url.toString(), facts.product(), FORMAT);
    prepare(settings.createIfMissing());
    peek(List.of());
  }

  private void prepare(boolean createIfMissing) {
    byte[] key = keys.named("format");
    Object found = command(new CommandArguments(Protocol.Command.GET).add(key));
    if (found != null) {
      StoreSettings.checkFormat(info.url(), Integer.parseInt(text(found)), FORMAT);
    } else if (createIfMissing) {
      command(new CommandArguments(Protocol.Command.SETNX).add(key).add(FORMAT));
    } else {
      throw StoreSettings.noStoreAt(info.url());
    }
  }

  @Override
  public Snapshot read(Collection<UUID> ids, Collection<String> names) {
    return read(ids, names, call -> run(Script.READ, call));
  }

  @Override
  public Map<UUID, StoredJob> readHeld(List<UUID> ids) {
    return read(ids, List.of(), call -> runForRenewal(Script.READ, call)).jobs();
  }

  private Snapshot read(
      Collection<UUID> ids, Collection<String> names, Function<ScriptCall, List<?>> script) {
    ScriptCall call =
        keys.newCall()
            .span(ids.stream().map(IdBytes::of).toList())
            .span(names.stream().map(name -> name.getBytes(UTF_8)).toList());
    long asked = RoughClock.ticks();
    List<?> reply = script.apply(call);
    Iterator<?> bodies = list(reply.get(1)).iterator();
    Iterator<?> leases = list(reply.get(2)).iterator();
    Map<UUID, StoredJob> jobs = new HashMap<>();
    for (UUID id : ids) {
      Object lease = leases.next();
      if (bodies.next() instanceof byte[] body) {
        StoredJob job = Bodies.read(id, body, this::lane);
        jobs.put(id, lease instanceof byte[] bytes ? Bodies.leased(job, bytes) : job);
      }
    }
    Iterator<?> values = list(reply.get(3)).iterator();
    Map<String, String> records = new HashMap<>();
    for (String name : names) {
      if (values.next() instanceof byte[] value) {
        records.put(name, text(value));
      }
    }
    return new Snapshot(clock.heard(asked, (Long) reply.get(0)), jobs, records);
  }

  @Override
  public boolean commit(Commit commit) {
    ScriptCall call = RedisCommit.of(keys, commit, clock.now());
    boolean addsJobs = !commit.inserts().isEmpty();
    return server.use(
        connection -> {
          boolean applied =
              (addsJobs ? Script.COMMIT_NEW_JOBS : Script.COMMIT).run(connection, call).equals(1L);
          if (applied && addsJobs) {
            replicas.await(connection);
          }
          return applied;
        });
  }

  @Override
  public Claim claim(List<Take> takes, long token) {
    ScriptCall call = keys.newCall().add(Bodies.number(token));
    for (Take take : takes) {
      call.key(keys.shelf(take.lane().shelf(Stage.WAITING)));
      call.key(keys.shelf(take.lane().shelf(Stage.RUNNING)));
      call.add(take.count()).add(take.leaseMicros());
    }
    List<?> reply = run(Script.CLAIM, call);
    long now = (Long) reply.get(0);
    Iterator<?> counts = list(reply.get(1)).iterator();
    ByteBuffer ids = ByteBuffer.wrap((byte[]) reply.get(2));
    Iterator<?> bodies = list(reply.get(3)).iterator();
    List<StoredJob> jobs = new ArrayList<>();
    for (Take take : takes) {
      for (long left = (Long) counts.next(); left > 0; left--) {
        StoredJob job = Bodies.read(IdBytes.read(ids), (byte[]) bodies.next(), lane -> take.lane());
        jobs.add(job.leased(token, token, now + take.leaseMicros()));
      }
    }
    return new Claim(now, jobs);
  }

  @Override
  public Renewal renew(List<StoredJob> jobs, long leaseMicros, long version) {
    ScriptCall call = keys.newCall().add(Bodies.number(version)).add(leaseMicros);
    Map<Shelf, Integer> shelves = new HashMap<>();
    for (StoredJob job : jobs) {
      int shelf = shelves.computeIfAbsent(job.shelf(), unused -> call.key(keys.shelf(job.shelf())));
      call.add(IdBytes.of(job.id())).add(Bodies.number(job.version())).add(shelf);
    }
    List<?> reply = runForRenewal(Script.RENEW, call);
    Set<UUID> renewed = new HashSet<>();
    for (ByteBuffer ids = ByteBuffer.wrap((byte[]) reply.get(1)); ids.hasRemaining(); ) {
      renewed.add(IdBytes.read(ids));
    }
    return new Renewal((Long) reply.get(0), renewed);
  }

  @Override
  public Peek peek(List<Range> ranges) {
    long asked = RoughClock.ticks();
    List<?> reply = onRanges("peek", ranges);
    List<List<Position>> positions = new ArrayList<>();
    for (int i = 0; i < ranges.size(); i++) {
      List<Position> found = new ArrayList<>();
      for (Iterator<?> members = list(reply.get(RANGES_HEADER + i)).iterator();
          members.hasNext(); ) {
        UUID id = IdBytes.read((byte[]) members.next());
        found.add(new Position(score(text(members.next())), id));
      }
      if (ranges.get(i).backwards()) {
        Collections.reverse(found);
      }
      positions.add(found);
    }
    return new Peek(
        clock.heard(asked, (Long) reply.get(0)),
        ((Long) reply.get(1)).intValue(),
        text(reply.get(2)),
        positions);
  }

  @Override
  public List<Long> count(List<Range> ranges) {
    return onRanges("count", ranges).stream().skip(RANGES_HEADER).map(Long.class::cast).toList();
  }

  /** The reply of {@code ranges.lua} as if one call had taken all the ranges. */
  private List<?> onRanges(String mode, List<Range> ranges) {
    List<Object> whole = new ArrayList<>();
    for (List<Range> chunk :
        ranges.isEmpty() ? List.of(ranges) : Chunks.of(ranges, RANGES_PER_CALL)) {
      ScriptCall call = keys.newCall().add(mode).add(REVISION);
      for (Range range : chunk) {
        call.key(keys.shelf(range.shelf()));
        call.add(range.from().at())
            .add(IdBytes.of(range.from().id()))
            .add(range.until())
            .add(range.limit())
            .add(range.backwards() ? 1 : 0);
      }
      List<?> reply = run(Script.RANGES, call);
      whole.addAll(reply.subList(whole.isEmpty() ? 0 : RANGES_HEADER, reply.size()));
    }
    return whole;
  }

  @Override
  public List<Lane> lanes() {
    Object reply = command(new CommandArguments(Protocol.Command.HVALS).add(keys.named("lanes")));
    List<Lane> lanes = list(reply).stream().map(lane -> Lane.decode((byte[]) lane)).toList();
    lanes.forEach(keys.lanes::idOf);
    return lanes;
  }

  @Override
  public Agenda agenda(int limit) {
    long asked = RoughClock.ticks();
    List<?> reply = run(Script.AGENDA, keys.newCall().add(limit));
    List<Agenda.Entry> entries = new ArrayList<>();
    for (Iterator<?> members = list(reply.get(1)).iterator(); members.hasNext(); ) {
      entries.add(new Agenda.Entry(text(members.next()), score(text(members.next()))));
    }
    return new Agenda(clock.heard(asked, (Long) reply.get(0)), entries);
  }

  @Override
  public List<Map.Entry<String, String>> records(String prefix, String after, int limit) {
    List<?> reply =
        run(Script.RECORDS, keys.newCall().add(after).add(Prefixes.end(prefix)).add(limit));
    Iterator<?> values = list(reply.get(1)).iterator();
    return list(reply.get(0)).stream()
        .map(name -> Map.entry(text(name), text(values.next())))
        .toList();
  }

  @Override
  public Watch watch(Watch.Listener listener) {
    return new RedisWatch(server, keys, listener).start();
  }

  @Override
  public long roughTime() {
    return clock.now();
  }

  /** History lives in memory here, so it is short and capped. */
  @Override
  public Retention defaultRetention() {
    return new Retention(Duration.ofHours(24), 100_000);
  }

  @Override
  public StoreInfo info() {
    return info;
  }

  @Override
  public void close() {
    server.close();
  }

  private Lane lane(long id) {
    if (keys.lanes.known(id) == null) {
      lanes();
    }
    return keys.lanes.require(id);
  }

  private List<?> run(Script script, ScriptCall call) {
    return list(server.use(connection -> script.run(connection, call)));
  }

  private List<?> runForRenewal(Script script, ScriptCall call) {
    return list(server.useForRenewal(connection -> script.run(connection, call)));
  }

  private @Nullable Object command(CommandArguments command) {
    return server
        .use(connection -> Optional.ofNullable(connection.executeCommand(command)))
        .orElse(null);
  }

  private static List<?> list(@Nullable Object reply) {
    return (List<?>) requireNonNull(reply);
  }

  private static String text(Object reply) {
    return new String((byte[]) reply, UTF_8);
  }

  /** Redis may write a large score with an exponent. */
  private static long score(String text) {
    return text.contains("e") ? (long) Double.parseDouble(text) : Long.parseLong(text);
  }
}
