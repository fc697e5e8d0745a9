package io.duewheel.internal.limit;

import static java.util.Objects.requireNonNull;

import io.duewheel.Controls;
import io.duewheel.Limit;
import io.duewheel.Scope;
import io.duewheel.internal.Services;
import io.duewheel.internal.commit.Transition;
import io.duewheel.internal.lifecycle.UnorderedGroups;
import io.duewheel.internal.query.ListedRecords;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes the store's rules. */
public final class ControlPanel implements Controls {
  private final Services services;

  public ControlPanel(Services services) {
    this.services = services;
  }

  @Override
  public void pause(Scope scope) {
    if (scope.perGroup()) {
      throw new IllegalArgumentException("a pause is for a queue or a type, not for groups");
    }
    change(scope, rule -> rule.withPause(true, rule.heldUntil()));
  }

  @Override
  public boolean resume(Scope scope) {
    Rule before = rules().of(scope);
    change(scope, rule -> rule.withPause(false, 0));
    return before.paused() || before.heldUntil() > services.store().roughTime();
  }

  @Override
  public List<Scope> paused() {
    return rules().all().stream().filter(Rule::paused).map(Rule::scope).toList();
  }

  @Override
  public void setLimit(Limit limit) {
    change(limit.scope(), rule -> rule.withLimit(limit.rate(), limit.concurrency()));
    wakeGroups(limit.scope());
  }

  @Override
  public boolean removeLimit(Scope scope) {
    boolean had = rules().of(scope).limits();
    change(scope, rule -> rule.withLimit(null, null));
    wakeGroups(scope);
    return had;
  }

  @Override
  public List<Limit> limits() {
    return rules().all().stream().flatMap(rule -> rule.limit().stream()).toList();
  }

  @Override
  public void setGroupsOrdered(String queue, boolean ordered) {
    Scope groups = Scope.eachGroupOf(queue);
    if (ordered && rules().of(groups).unordered() && unorderedGroups(queue).findAny().isPresent()) {
      throw new IllegalArgumentException(
          "queue " + queue + " has unordered groups with jobs under way; let those finish first");
    }
    change(groups, rule -> rule.withUnordered(!ordered));
  }

  @Override
  public List<String> unorderedQueues() {
    return rules().all().stream()
        .filter(Rule::unordered)
        .map(rule -> requireNonNull(rule.scope().queue()))
        .toList();
  }

  private Rules rules() {
    return services.committer().run(Rules::read);
  }

  private void change(Scope scope, UnaryOperator<Rule> change) {
    services
        .committer()
        .run(draft -> Rules.change(draft, scope, rule -> checked(change.apply(rule))));
  }

  private static Rule checked(Rule rule) {
    if (rule.scope().perGroup() && rule.concurrency() > 1 && !rule.unordered()) {
      throw new IllegalArgumentException(
          "a per-group concurrency above 1 needs unordered groups in queue "
              + rule.scope().queue());
    }
    return rule;
  }

  /** A looser limit lets parked jobs in now, not when a job of their group next ends. */
  private void wakeGroups(Scope scope) {
    if (scope.perGroup()) {
      List<String> groups = unorderedGroups(requireNonNull(scope.queue())).toList();
      services
          .chores()
          .runAll(
              groups.stream()
                  .<Transition<String>>map(group -> draft -> UnorderedGroups.wake(draft, group))
                  .toList());
    }
  }

  private Stream<String> unorderedGroups(String queue) {
    return ListedRecords.under(services.store(), UnorderedGroups.prefix(queue))
        .map(Map.Entry::getKey);
  }
}
