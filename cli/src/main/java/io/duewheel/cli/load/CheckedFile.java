package io.duewheel.cli.load;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.duewheel.cli.terminal.ProgressBar;
import io.duewheel.text.JobGraph;
import io.duewheel.text.JobObject;
import io.duewheel.text.JobReader;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A private copy of a file of jobs, made while checking it. What is stored is then exactly what was
 * checked, even if the input was a pipe or has changed since.
 */
public final class CheckedFile implements Closeable {
  private final FileChannel copy;
  private final @Nullable ZoneId zone;
  private final CRC32C checksum = new CRC32C();
  private long jobCount;
  private @Nullable JobGraph graph;

  private CheckedFile(@Nullable ZoneId zone) throws IOException {
    this.copy =
        FileChannel.open(Files.createTempFile("duewheel-", ".json"), READ, WRITE, DELETE_ON_CLOSE);
    this.zone = zone;
  }

  /** Reads the whole input, and throws at its first bad job. */
  public static CheckedFile check(InputStream input, @Nullable ZoneId zone, ProgressBar progress)
      throws IOException {
    CheckedFile file = new CheckedFile(zone);
    try (JobReader reader = new JobReader(file.copying(input), zone)) {
      boolean hasPrerequisites = false;
      for (JobObject job = reader.next(); job != null; job = reader.next()) {
        hasPrerequisites |= !job.after().isEmpty();
        progress.update(++file.jobCount);
      }
      if (hasPrerequisites) {
        file.readGraph();
      }
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
    return file;
  }

  private void readGraph() throws IOException {
    try (JobReader reader = reread()) {
      graph = JobGraph.read(reader);
    }
  }

  private InputStream copying(InputStream input) {
    OutputStream sink = Channels.newOutputStream(copy);
    return new FilterInputStream(input) {
      @Override
      public int read(byte[] into, int offset, int most) throws IOException {
        int count = in.read(into, offset, most);
        if (count > 0) {
          sink.write(into, offset, count);
          checksum.update(into, offset, count);
        }
        return count;
      }
    };
  }

  public long jobCount() {
    return jobCount;
  }

  /** The whole file, if any of its jobs has prerequisites. Other files are never all in memory. */
  @Nullable JobGraph graph() {
    return graph;
  }

  long checksum() {
    return checksum.getValue();
  }

  JobReader reread() throws IOException {
    return new JobReader(Channels.newInputStream(copy.position(0)), zone);
  }

  @Override
  public void close() throws IOException {
    copy.close();
  }
}
