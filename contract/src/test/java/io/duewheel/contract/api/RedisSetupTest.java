package io.duewheel.contract.api;

import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.duewheel.Duewheel;
import io.duewheel.JobState;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.servers.Server;
import io.duewheel.servers.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import redis.clients.jedis.Jedis;

class RedisSetupTest extends SandboxTest {
  @Override
  protected Sandbox newSandbox(Store kind) {
    return Sandbox.onOwnServer(kind);
  }

  @OnEveryStore(only = REDIS)
  void aServerThatMayEvictJobsIsRefusedWithTheFix() {
    sandbox.redis().configSet(Map.of("maxmemory", "100mb", "maxmemory-policy", "allkeys-lru"));

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(sandbox::open)
        .withMessageContainingAll("allkeys-lru", "noeviction");
  }

  @OnEveryStore(only = REDIS)
  void aFullServerRefusesNewJobsAndStillDrains() {
    Duewheel jobs = sandbox.open();
    jobs.enqueueAll(Collections.nCopies(2000, NOTE.job("x".repeat(500))));
    sandbox.redis().configSet("maxmemory", "1");

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> jobs.enqueue(NOTE.job("")))
        .withMessageContaining("out of memory");
    jobs.worker().handle(NOTE, job -> {}).start().drain(Duration.ZERO);

    assertThat(jobs.stats().get(0).count(JobState.SUCCEEDED)).isEqualTo(2000);
  }

  @OnEveryStore(only = REDIS)
  void anEnqueueWaitsForTheReplica() {
    Jedis primary = sandbox.redis();
    primary.configSet(Map.of("appendonly", "no", "repl-diskless-sync-delay", "0"));
    Server replica =
        sandbox.closeLater(
            REDIS.start("--replicaof", "127.0.0.1", Integer.toString(sandbox.server().port())));
    Jedis copy = sandbox.closeLater(new Jedis("127.0.0.1", replica.port()));
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> primary.info("replication").contains("state=online"));
    Duewheel jobs = sandbox.open();

    jobs.enqueue(NOTE.job("confirmed"));
    assertThat(copy.hlen("{" + sandbox.prefix() + "}:jobs")).isEqualTo(1);

    copy.clientPause(60_000);
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> jobs.enqueue(NOTE.job("unconfirmed")))
        .withMessageContaining("no replica confirmed");
    replica.kill();
  }

  @OnEveryStore(only = REDIS)
  void aPasswordIsUsedAndNeverShown() {
    sandbox.redis().configSet("requirepass", "p@ss/word");

    try (Duewheel jobs = Duewheel.open(sandbox.url().replace("//", "//:p@ss%2Fword@"))) {
      assertThat(jobs.info().url()).isEqualTo(sandbox.url());
    }
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> Duewheel.open(sandbox.url().replace("//", "//:mistyped@")))
        .withMessageContaining("WRONGPASS")
        .withMessageNotContaining("mistyped");
  }

  @OnEveryStore(only = REDIS)
  void aServerThatEvictsOnlyExpiringKeysIsSafe() {
    Jedis redis = sandbox.redis();
    redis.configSet(Map.of("maxmemory", "100mb", "maxmemory-policy", "volatile-lru"));

    sandbox
        .open()
        .enqueue(NOTE.job("").key("k").keepKeyFor(HOUR).expiresAt(Instant.now().plus(HOUR)));

    assertThat(redis.keys("*")).isNotEmpty().allMatch(key -> redis.ttl(key) == -1);
  }

  @OnEveryStore(only = REDIS)
  void aServerThatKeepsNothingIsRefusedUnlessTheUrlAcceptsThat() {
    sandbox.redis().configSet("appendonly", "no");

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(sandbox::open)
        .withMessageContainingAll("appendonly", "durability=none");
    try (Duewheel jobs = Duewheel.open(sandbox.url() + "&durability=none")) {
      assertThat(jobs.enqueue(NOTE.job("")).created()).isTrue();
    }
  }
}
