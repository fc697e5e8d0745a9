package io.duewheel.store.redis;

import io.duewheel.StoreException;
import io.duewheel.store.StoreUrl;
import java.util.concurrent.TimeUnit;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol;

/** Makes an enqueue wait for a replica, for as long as the server has one. */
final class Replicas {
  private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long WAIT_MILLIS = 5000;

  private final String address;
  private final boolean wanted;
  private volatile boolean present;
  private volatile long checkedAt;

  Replicas(StoreUrl url, ServerFacts facts) {
    address = url.toString();
    wanted = !url.parameters().containsKey("durability");
    note(facts);
  }

  /** Waits until a replica has what this connection has written. */
  void await(Connection connection) {
    if (wanted && System.nanoTime() - checkedAt > RECHECK_NANOS) {
      note(ServerFacts.of(connection));
    }
    if (!wanted || !present) {
      return;
    }
    long confirmed =
        (Long)
            connection.executeCommand(
                new CommandArguments(Protocol.Command.WAIT).add(1).add(WAIT_MILLIS));
    if (confirmed == 0 && note(ServerFacts.of(connection))) {
      throw StoreException.refused(
          address
              + " stored the job, but no replica confirmed it within 5 s, so a failover could lose it",
          null);
    }
  }

  private boolean note(ServerFacts facts) {
    present = facts.hasReplica();
    checkedAt = System.nanoTime();
    return present;
  }
}
