package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.StoreException;
import io.duewheel.store.StoreUrl;
import java.util.HashMap;
import java.util.Map;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol;

/** What INFO says of a server. CONFIG is switched off on managed services. */
record ServerFacts(Map<String, String> info) {

  static ServerFacts of(Connection connection) {
    Map<String, String> info = new HashMap<>();
    new String((byte[]) connection.executeCommand(Protocol.Command.INFO), UTF_8)
        .lines()
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> info.put(parts[0], parts[1]));
    return new ServerFacts(info);
  }

  String product() {
    return info.containsKey("valkey_version")
        ? "Valkey " + info.get("valkey_version")
        : "Redis " + get("redis_version");
  }

  /** Whether a replica is there to confirm writes. One that is still loading its copy is not. */
  boolean hasReplica() {
    return info.entrySet().stream()
        .anyMatch(
            line -> line.getKey().matches("slave\\d+") && line.getValue().contains("state=online"));
  }

  /** Refuses a server that could lose jobs, and says how to mend it. */
  void requireSafe(StoreUrl url) {
    String durability = url.parameters().get("durability");
    if (durability != null && !durability.equals("none")) {
      throw new IllegalArgumentException("the only value for durability is none");
    }
    if (get("redis_version").matches("[1-6]\\..*")) {
      throw refusal(url, "runs " + product() + "; upgrade it to 7.0 or later");
    }
    if (get("maxmemory_policy").startsWith("allkeys")) {
      throw refusal(
          url,
          "may evict jobs under maxmemory-policy "
              + get("maxmemory_policy")
              + "; set that to noeviction");
    }
    if (durability == null && !get("aof_enabled").equals("1") && !hasReplica()) {
      throw refusal(
          url,
          "has neither AOF nor a replica, so a restart would lose jobs; set appendonly yes, or accept that with ?durability=none");
    }
  }

  private String get(String name) {
    return info.getOrDefault(name, "");
  }

  private static StoreException refusal(StoreUrl url, String why) {
    return StoreException.refused(url + " " + why, null);
  }
}
