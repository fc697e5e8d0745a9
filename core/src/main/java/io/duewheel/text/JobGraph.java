package io.duewheel.text;

import io.duewheel.IdSequence;
import io.duewheel.InputLimits;
import io.duewheel.JobRequest;
import io.duewheel.internal.lifecycle.PrerequisiteOrder;
import io.duewheel.text.JobObject.Prerequisite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * All the jobs of one input, checked as a whole, since they may name each other in {@code after}.
 */
public final class JobGraph {
  private final List<JobObject> jobs;
  private final Map<String, Integer> indexByName = new HashMap<>();

  private JobGraph(List<JobObject> jobs) {
    this.jobs = jobs;
    for (int index = 0; index < jobs.size(); index++) {
      JobObject job = jobs.get(index);
      Integer earlier = job.name() == null ? null : indexByName.putIfAbsent(job.name(), index);
      if (earlier != null) {
        throw job.invalid("name", "the job on line " + jobs.get(earlier).line() + " has it too");
      }
    }
    PrerequisiteOrder.of(
        IntStream.range(0, jobs.size()).boxed().toList(),
        index -> prerequisitesWithin(jobs.get(index)),
        index -> jobs.get(index).invalid("after", "the job would wait for itself, in a cycle"));
  }

  /**
   * Reads all of the input into memory.
   *
   * @throws InvalidJobException also for an unknown or repeated name, a cycle, or too large a graph
   */
  public static JobGraph read(JobReader reader) throws IOException {
    List<JobObject> jobs = new ArrayList<>();
    long size = 0;
    long payloadChars = 0;
    for (JobObject job = reader.next(); job != null; job = reader.next()) {
      size += 1 + job.after().size();
      payloadChars += job.request().payload().toString().length();
      if (size > InputLimits.GRAPH_SIZE || payloadChars > InputLimits.GRAPH_BYTES) {
        throw job.invalid(
            "after",
            "an input that uses it is limited to 500,000 jobs and prerequisites, and 64 MiB of payloads");
      }
      jobs.add(job);
    }
    return new JobGraph(jobs);
  }

  /** The requests for one {@code enqueueAll}. With the same ids, it is safe to repeat. */
  public List<JobRequest> requests(IdSequence ids) {
    List<JobRequest> requests = new ArrayList<>();
    for (JobObject job : jobs) {
      List<String> after = new ArrayList<>(storedPrerequisites(job));
      prerequisitesWithin(job).forEach(index -> after.add(ids.get(index)));
      requests.add(job.request().id(ids.get(requests.size())).after(after.toArray(String[]::new)));
    }
    return requests;
  }

  /** Throws for the first job that names an id which the store does not hold. */
  public void requireStored(Predicate<String> isStored) {
    for (JobObject job : jobs) {
      for (String id : storedPrerequisites(job)) {
        if (!isStored.test(id)) {
          throw job.invalid("after", id + " is not a job in this store");
        }
      }
    }
  }

  private static List<String> storedPrerequisites(JobObject job) {
    List<String> ids = new ArrayList<>();
    for (Prerequisite prerequisite : job.after()) {
      if (prerequisite instanceof Prerequisite.Stored stored) {
        ids.add(stored.id());
      }
    }
    return ids;
  }

  private List<Integer> prerequisitesWithin(JobObject job) {
    List<Integer> indexes = new ArrayList<>();
    for (Prerequisite prerequisite : job.after()) {
      if (prerequisite instanceof Prerequisite.Named named) {
        Integer index = indexByName.get(named.name());
        if (index == null) {
          throw job.invalid(
              "after", Words.quote(named.name()) + " is neither the name of a job here nor an id");
        }
        indexes.add(index);
      } else if (prerequisite instanceof Prerequisite.AtIndex at) {
        if (at.index() < 0 || at.index() >= jobs.size()) {
          throw job.invalid(
              "after", at.index() + " is not an index from 0 to " + (jobs.size() - 1));
        }
        indexes.add(at.index());
      }
    }
    return indexes;
  }
}
