package io.duewheel.internal.limit;

import io.duewheel.Scope;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.store.Commit.RecordWrite;
import io.duewheel.store.Lane;
import io.duewheel.store.Store;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The store's rules. They are one record, which workers read again when the revision changes. */
public final class Rules {
  public static final Rules NONE = new Rules(new Rule[0]);

  private static final String NAME = "rules";

  private final Map<Scope, Rule> byScope = new LinkedHashMap<>();

  private Rules(Rule[] rules) {
    Arrays.stream(rules).forEach(rule -> byScope.put(rule.scope(), rule));
  }

  public static void expect(Draft draft) {
    draft.expectRecord(NAME);
  }

  public static Rules read(Draft draft) {
    return draft.parsed(
        NAME,
        Rules.class,
        text -> text == null ? NONE : new Rules(StoredJson.read(text, Rule[].class)));
  }

  /** Changes one scope's rule, and returns it as it was. */
  static Rule change(Draft draft, Scope scope, UnaryOperator<Rule> change) {
    draft.expectRecord(Store.REVISION);
    Rules rules = read(draft);
    Rule before = rules.of(scope);
    Rule after = change.apply(before);
    if (!after.equals(before)) {
      Map<Scope, Rule> all = new LinkedHashMap<>(rules.byScope);
      all.put(scope, after);
      long now = draft.now();
      draft.write(
          NAME,
          StoredJson.toText(
              all.values().stream().filter(rule -> !rule.saysNothing(now)).toArray(Rule[]::new)),
          RecordWrite.NEVER);
      announceChange(draft);
    }
    return before;
  }

  /** Keeps every worker from claiming the lane's type, in its queue, until a time. */
  public static void hold(Draft draft, Lane lane, long until) {
    change(
        draft,
        new Scope(lane.queue(), lane.type(), false),
        rule -> rule.withPause(rule.paused(), Math.max(until, rule.heldUntil())));
  }

  /** Makes workers read the rules and the due records again. */
  public static void announceChange(Draft draft) {
    draft.write(Store.REVISION, Long.toString(draft.version()), RecordWrite.NEVER);
  }

  public Collection<Rule> all() {
    return byScope.values();
  }

  public Rule of(Scope scope) {
    Rule rule = byScope.get(scope);
    return rule != null ? rule : Rule.none(scope);
  }

  public Rule forGroupsOf(String queue) {
    return of(Scope.eachGroupOf(queue));
  }

  /** The rules for the lane's queue and its type, but not those for groups. */
  public List<Rule> over(Lane lane) {
    return Stream.of(
            Scope.queue(lane.queue()),
            new Scope(lane.queue(), lane.type(), false),
            new Scope(null, lane.type(), false))
        .map(byScope::get)
        .filter(Objects::nonNull)
        .toList();
  }

  public long heldUntil(Lane lane) {
    return over(lane).stream().mapToLong(Rule::heldUntil).max().orElse(0);
  }

  public boolean isPaused(Lane lane) {
    return over(lane).stream().anyMatch(Rule::paused);
  }
}
