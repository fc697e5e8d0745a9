package io.duewheel.internal.lifecycle;

import io.duewheel.JobOptions;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.limit.Rule;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Lane;
import io.duewheel.store.Stage;
import io.duewheel.store.StoredJob;
import java.util.Arrays;
import java.util.Optional;

/**
 * What must be settled in the store just before some jobs start: a group's place and rate, and the
 * record of a suspect's attempt (see {@link Crashes}). The result is the job if it may start, and
 * empty if this has sent it back to wait or its lease is lost.
 */
public record Start(Lifecycle lifecycle, StoredJob held, JobOptions typeOptions, String worker)
    implements Transition<Optional<StoredJob>> {

  /** Whether a job with these details has to go through this. */
  public static boolean isNeeded(Details details, Lane lane, Rules rules) {
    if (details.group == null) {
      return details.crashes > 0;
    }
    Rule rule = rules.forGroupsOf(lane.queue());
    return details.crashes > 0
        || rule.hasRate()
        || (details.unordered && (!details.placed || rule.concurrency() > 0));
  }

  @Override
  public int bytes() {
    return held.bytes();
  }

  @Override
  public Optional<StoredJob> apply(Draft draft) {
    StoredJob job = draft.job(held);
    if (job == null || job.lease() != held.lease()) {
      return Optional.empty();
    }
    Details details = Details.of(job);
    if (details.reason != null) {
      lifecycle.requeue(draft, job, details, job.dueAt(), draft.now());
      return Optional.empty();
    }
    if (details.group != null && !passesGroup(draft, job, details, details.group)) {
      return Optional.empty();
    }
    if (details.crashes > 0) {
      details.adopt(typeOptions);
      details.started = new Details.Start(draft.now(), worker);
    }
    details.paced = false;
    return Optional.of(
        Arrays.equals(details.encode(), job.details())
            ? job
            : Lifecycle.annotate(draft, job, details));
  }

  private boolean passesGroup(Draft draft, StoredJob job, Details details, String group) {
    if (details.counted) {
      // This very start has landed before, and its reply was lost.
      return true;
    }
    String queue = job.lane().queue();
    draft.expectRecord(GroupPace.name(queue, group));
    if (details.unordered) {
      draft.expectRecord(GroupLoad.name(job, details));
      lifecycle.unorderedGroups().admit(draft, job.id(), job.lane(), details);
    }
    Rule rule = Rules.read(draft).forGroupsOf(queue);
    boolean capped = details.unordered && rule.concurrency() > 0;
    if (details.parked || (capped && !GroupLoad.admits(draft, job, details, rule.concurrency()))) {
      Lifecycle.place(draft, job, details, Stage.BLOCKED, job.dueAt());
      return false;
    }

    long allowedAt =
        rule.hasRate() ? GroupPace.tryStart(draft, GroupPace.name(queue, group), rule.pacing()) : 0;
    if (allowedAt > 0) {
      // It asks again within a minute, in case the limit is raised meanwhile.
      details.paced = true;
      Lifecycle.place(
          draft,
          job,
          details,
          Stage.WAITING,
          Math.min(allowedAt, draft.now() + 60 * Micros.PER_SECOND));
    } else if (capped) {
      GroupLoad.add(draft, job, details);
    }
    return allowedAt == 0;
  }
}
