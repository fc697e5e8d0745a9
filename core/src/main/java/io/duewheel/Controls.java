package io.duewheel;

import java.util.List;

/** Pauses, limits and the order of groups. They live in the store, and every worker obeys them. */
public interface Controls {

  /** Stops workers from claiming these jobs. Running ones finish, and enqueueing goes on. */
  void pause(Scope scope);

  /** Ends the pause of just this scope, and any hold that a handler put on it. False if neither. */
  boolean resume(Scope scope);

  List<Scope> paused();

  /** Sets the limit of a scope, in place of any that it had. */
  void setLimit(Limit limit);

  /** False if the scope had no limit. */
  boolean removeLimit(Scope scope);

  List<Limit> limits();

  /**
   * Says whether a queue's groups run one job at a time in order, as they do by default, or serve
   * only for fairness and per-group limits. An ordered group that has jobs stays so until it
   * empties.
   */
  void setGroupsOrdered(String queue, boolean ordered);

  /** The queues whose groups are unordered. */
  List<String> unorderedQueues();
}
