package io.duewheel.internal.lifecycle;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a worker's hold on a job ended. */
public sealed interface Verdict {
  Verdict HANDED_BACK = new HandedBack();

  /** The handler returned, perhaps with a JSON result. */
  record Succeeded(@Nullable String result) implements Verdict {}

  /** The handler threw or timed out. */
  record Failed(String error, boolean permanent) implements Verdict {}

  /** The handler asked to run again later. */
  record Snoozed(Duration delay) implements Verdict {}

  /** The handler never started, or a shutdown stopped it. */
  record HandedBack() implements Verdict {}
}
