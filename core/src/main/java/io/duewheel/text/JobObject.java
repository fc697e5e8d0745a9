package io.duewheel.text;

import io.duewheel.JobRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as it was written. If it has prerequisites, only a {@link JobGraph} can complete it.
 *
 * @param request all of it but its prerequisites
 * @param name what other jobs of the same input call it; it is not stored
 * @param line where it starts in the input
 * @param number its place in an array, from 1; 0 outside an array
 */
public record JobObject(
    JobRequest request, @Nullable String name, List<Prerequisite> after, int line, long number) {

  /** An entry of {@code after}. */
  public sealed interface Prerequisite {
    /** The job of the same input that has this name. */
    record Named(String name) implements Prerequisite {}

    /** The job at this index of the same input, from 0. */
    record AtIndex(int index) implements Prerequisite {}

    /** A job that the store holds already. */
    record Stored(String id) implements Prerequisite {}
  }

  InvalidJobException invalid(String field, String problem) {
    return new InvalidJobException(line, number, field, problem, null);
  }
}
