package io.duewheel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of jobs, and the cursor of the next page unless this is the last. */
public record Page(List<Job> jobs, @Nullable String cursor) {}
