package io.duewheel.contract.api;

import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Duewheel;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.servers.Store;
import java.time.Instant;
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
