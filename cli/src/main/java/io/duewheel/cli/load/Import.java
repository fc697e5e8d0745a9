package io.duewheel.cli.load;

import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.JobRequest;
import io.duewheel.cli.terminal.ProgressBar;
import io.duewheel.cli.terminal.Text;
import io.duewheel.text.JobGraph;
import io.duewheel.text.JobObject;
import io.duewheel.text.JobReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the jobs of a checked file, in batches that bound the memory used, or as one graph. */
public final class Import {
  private static final int BATCH_JOBS = 5000;
  private static final int BATCH_PAYLOAD_CHARS = 4 << 20;

  /**
   * What became of a file's jobs.
   *
   * @param existing how many met a job with the same key
   * @param skipped how many the interrupted run had stored
   */
  public record Totals(long created, long existing, long skipped) {}

  private final Duewheel jobs;
  private final CheckedFile file;
  private final Bookmark start;
  private volatile long stored;
  private long created;

  /** Starts from the top, or from where an interrupted import of the same file stopped. */
  public Import(Duewheel jobs, CheckedFile file, @Nullable Bookmark resume) {
    if (resume != null
        && (resume.checksum() != file.checksum() || resume.stored() > file.jobCount())) {
      throw new IllegalArgumentException("--resume needs the same file as the interrupted import");
    }
    this.jobs = jobs;
    this.file = file;
    this.start = resume != null ? resume : new Bookmark(jobs.newIds(), 0, file.checksum());
    this.stored = start.stored();
  }

  /** Stores the rest of the file. */
  public Totals run(ProgressBar progress) throws IOException {
    JobGraph graph = file.graph();
    if (graph == null) {
      storeInBatches(progress);
    } else if (stored < file.jobCount()) {
      storeWhole(graph);
    }
    return new Totals(created, stored - start.stored() - created, start.stored());
  }

  private void storeWhole(JobGraph graph) {
    try {
      store(graph.requests(start.ids()), file.jobCount());
    } catch (IllegalArgumentException e) {
      // The refusal names no line. Finding it takes a read for each id, so only a failure pays.
      graph.requireStored(id -> jobs.find(id).isPresent());
      throw e;
    }
  }

  private void storeInBatches(ProgressBar progress) throws IOException {
    List<JobRequest> batch = new ArrayList<>();
    long payloadChars = 0;
    try (JobReader reader = file.reread()) {
      long index = 0;
      for (JobObject job = reader.next(); job != null; job = reader.next(), index++) {
        if (index < start.stored()) {
          continue;
        }
        batch.add(job.request().id(start.ids().get(index)));
        payloadChars += job.request().payload().toString().length();
        if (batch.size() == BATCH_JOBS
            || payloadChars >= BATCH_PAYLOAD_CHARS
            || index + 1 == file.jobCount()) {
          store(batch, index + 1);
          progress.update(stored);
          batch = new ArrayList<>();
          payloadChars = 0;
        }
      }
    }
  }

  private void store(List<JobRequest> requests, long next) {
    created += jobs.enqueueAll(requests).stream().filter(Enqueued::created).count();
    stored = next;
  }

  /** How to go on if the import stops now. Any thread may ask. */
  public String howToResume() {
    Bookmark now = new Bookmark(start.ids(), stored, start.checksum());
    return "at least %s of %s are stored; to store the rest, repeat the command with --resume %s"
        .formatted(Text.number(now.stored()), Text.jobs(file.jobCount()), now);
  }
}
