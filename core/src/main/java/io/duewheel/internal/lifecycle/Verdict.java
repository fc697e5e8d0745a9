package io.duewheel.internal.lifecycle;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a worker's hold on a job ended. */
public sealed interface Verdict {
  Verdict HANDED_BACK = new HandedBack();
  Verdict GONE = new Gone();

  /** The handler returned, perhaps with a JSON result. */
  record Succeeded(@Nullable String result) implements Verdict {}

  /** The handler threw or timed out. */
  record Failed(String error, boolean permanent) implements Verdict {}

  /** The handler asked to run again later, and perhaps that its whole type wait as long. */
  record Snoozed(Duration delay, boolean wholeType) implements Verdict {}

  /** The handler never started, or a shutdown stopped it. */
  record HandedBack() implements Verdict {}

  /** The job is known to have left the worker's hands already, so there is nothing to store. */
  record Gone() implements Verdict {}
}
