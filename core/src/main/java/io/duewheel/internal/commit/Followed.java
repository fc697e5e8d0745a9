package io.duewheel.internal.commit;

import java.util.List;

/** A transition's result, and the records that it named as needing attention next. */
public record Followed<R>(R result, List<String> followUps) {

  public static <R> Transition<Followed<R>> tracking(Transition<R> transition) {
    return Transition.sized(
        transition.bytes(),
        draft -> {
          R result = transition.apply(draft);
          return new Followed<>(result, draft.takeFollowUps());
        });
  }
}
