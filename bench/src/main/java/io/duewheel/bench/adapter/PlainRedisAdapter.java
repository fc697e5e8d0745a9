package io.duewheel.bench.adapter;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import redis.clients.jedis.RedisClient;

/**
 * The queue that anyone would write first: poll a sorted set, and run each member that one manages
 * to remove. A crash loses the jobs in hand.
 */
final class PlainRedisAdapter implements Adapter {
  private static final String KEY = "plain-jobs";

  private final ObjectMapper json = new ObjectMapper();
  // One poller, since several would race for the same members.
  private final PollingLoops loops = new PollingLoops(1);
  private final RedisClient redis;

  PlainRedisAdapter(Database database) {
    URI url = URI.create(database.url());
    redis = RedisClient.create(url.getHost(), url.getPort());
  }

  @Override
  public void enqueueAll(List<Draft> jobs) {
    Map<String, Double> members = new HashMap<>();
    for (Draft job : jobs) {
      members.put(
          json.valueToTree(job.payload()).toString(), (double) job.runAtOrNow().toEpochMilli());
    }
    redis.zadd(KEY, members);
  }

  @Override
  public void startWorker(Consumer<Payload> handler) {
    loops.start(() -> runDue(handler));
  }

  @Override
  public long unfinished() {
    return redis.zcard(KEY);
  }

  @Override
  public void close() {
    loops.close();
    redis.close();
  }

  @SuppressWarnings("deprecation") // ZRANGEBYSCORE is what such loops use.
  private boolean runDue(Consumer<Payload> handler) throws IOException {
    List<String> due = redis.zrangeByScore(KEY, 0, (double) System.currentTimeMillis(), 0, 100);
    for (String member : due) {
      if (redis.zrem(KEY, member) == 1) {
        handler.accept(json.readValue(member, Payload.class));
      }
    }
    return !due.isEmpty();
  }
}
