package io.duewheel.store.jdbc;

import static io.duewheel.store.jdbc.PostgresArrays.bytes;
import static io.duewheel.store.jdbc.PostgresArrays.ids;
import static io.duewheel.store.jdbc.PostgresArrays.numbers;

import io.duewheel.store.Chunks;
import io.duewheel.store.IdBytes;
import io.duewheel.store.StoredJob;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes rows of jobs: a few by INSERT, and many by COPY, which fills a page at a time. */
final class PostgresRows {
  private static final String INSERT_VALUES =
      """
      SELECT unnest(?::uuid[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]),
             unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bytea[]), unnest(?::bytea[]);
      """;

  /** The binary format's signature, its flags and the length of its extensions. */
  private static final byte[] COPY_HEADER =
      HexFormat.of().parseHex("5047434f50590aff0d0a00" + "00000000" + "00000000");

  private static final short FIELDS = 9;
  private static final int BYTES_AROUND_JSON =
      Short.BYTES + FIELDS * Integer.BYTES + IdBytes.LENGTH + 6 * Long.BYTES;

  /** The server works on one piece while the next is being made. */
  private static final int ROWS_PER_PIECE = 250;

  private PostgresRows() {}

  /** Writes the rows now, or adds a statement that will to {@code later}. */
  static void insert(
      Session session, JobTable table, List<StoredJob> jobs, ShelfIds shelves, Sql later)
      throws SQLException {
    String target = table.sqlName + " (" + JobTable.COLUMNS + ") ";
    if (jobs.size() > Writes.FEW) {
      copy(session, target, jobs, shelves);
      return;
    }
    later.add(
        "INSERT INTO " + target + INSERT_VALUES,
        ids(jobs, StoredJob::id),
        numbers(jobs, shelves::of),
        numbers(jobs, StoredJob::at),
        numbers(jobs, StoredJob::version),
        numbers(jobs, StoredJob::lease),
        numbers(jobs, StoredJob::dueAt),
        numbers(jobs, StoredJob::enqueuedAt),
        bytes(jobs, StoredJob::payload),
        bytes(jobs, StoredJob::details));
  }

  private static void copy(Session session, String target, List<StoredJob> jobs, ShelfIds shelves)
      throws SQLException {
    String statement = session.prefixed("COPY " + target + "FROM STDIN (FORMAT binary)");
    CopyIn copy = session.connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement);
    try {
      copy.writeToCopy(COPY_HEADER, 0, COPY_HEADER.length);
      for (List<StoredJob> piece : Chunks.of(jobs, ROWS_PER_PIECE)) {
        byte[] rows = encode(piece, shelves);
        copy.writeToCopy(rows, 0, rows.length);
      }
      copy.writeToCopy(new byte[] {-1, -1}, 0, 2);
      copy.endCopy();
    } finally {
      if (copy.isActive()) {
        // The driver would make the next statement wait for the end of this one.
        session.connection.abort(Runnable::run);
      }
    }
  }

  private static byte[] encode(List<StoredJob> jobs, ShelfIds shelves) {
    ByteBuffer rows =
        ByteBuffer.allocate(jobs.stream().mapToInt(job -> BYTES_AROUND_JSON + job.bytes()).sum());
    for (StoredJob job : jobs) {
      IdBytes.put(rows.putShort(FIELDS).putInt(IdBytes.LENGTH), job.id());
      for (long number :
          new long[] {
            shelves.of(job), job.at(), job.version(), job.lease(), job.dueAt(), job.enqueuedAt()
          }) {
        rows.putInt(Long.BYTES).putLong(number);
      }
      rows.putInt(job.payload().length)
          .put(job.payload())
          .putInt(job.details().length)
          .put(job.details());
    }
    return rows.array();
  }
}
