package io.duewheel.store.redis;

import io.duewheel.store.Lane;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.LongFunction;

/**
 * The stored form of a job. A body is three times (on the shelf, due, enqueued), the version, the
 * lane, the stage, the length of the details, the details and the payload; numbers are big-endian.
 *
 * <p>A claim leaves the body alone and writes a lease beside it: version, token and end. While that
 * exists the job is running, and the lease's version and end count instead of the body's.
 */
final class Bodies {
  static final int VERSION_OFFSET = 3 * Long.BYTES;

  private static final int HEADER_AFTER_TIMES = 2 * Long.BYTES + 1 + Integer.BYTES;

  private Bodies() {}

  static byte[] body(StoredJob job, long lane) {
    ByteBuffer body = ByteBuffer.allocate(VERSION_OFFSET + HEADER_AFTER_TIMES + job.bytes());
    body.putLong(job.at()).putLong(job.dueAt()).putLong(job.enqueuedAt());
    putRest(body, job, job.version(), lane);
    return body.array();
  }

  /** The body of a new job, without the times that the script puts in front. */
  static byte[] unstamped(StoredJob job, long lane) {
    ByteBuffer body = ByteBuffer.allocate(HEADER_AFTER_TIMES + job.bytes());
    putRest(body, job, 0, lane);
    return body.array();
  }

  private static void putRest(ByteBuffer body, StoredJob job, long version, long lane) {
    body.putLong(version).putLong(lane).put((byte) job.stage().code()).putInt(job.details().length);
    body.put(job.details()).put(job.payload());
  }

  static byte[] lease(StoredJob job) {
    return ByteBuffer.allocate(3 * Long.BYTES)
        .putLong(job.version())
        .putLong(job.lease())
        .putLong(job.at())
        .array();
  }

  static byte[] number(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
  }

  static StoredJob read(UUID id, byte[] bytes, LongFunction<Lane> lanes) {
    ByteBuffer body = ByteBuffer.wrap(bytes);
    long at = body.getLong();
    long dueAt = body.getLong();
    long enqueuedAt = body.getLong();
    long version = body.getLong();
    Lane lane = lanes.apply(body.getLong());
    Stage stage = Stage.of(body.get());
    byte[] details = new byte[body.getInt()];
    byte[] payload = new byte[body.get(details).remaining()];
    body.get(payload);
    return new StoredJob(id, version, lane, stage, at, 0, dueAt, enqueuedAt, payload, details);
  }

  static StoredJob leased(StoredJob job, byte[] bytes) {
    ByteBuffer lease = ByteBuffer.wrap(bytes);
    long version = lease.getLong();
    return job.leased(lease.getLong(), version, lease.getLong());
  }
}
