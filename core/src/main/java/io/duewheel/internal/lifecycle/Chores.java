package io.duewheel.internal.lifecycle;

import io.duewheel.StoreException;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.commit.Followed;
import io.duewheel.internal.commit.Transition;
import io.duewheel.store.Store;
import io.duewheel.store.StoredJob;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Work that follows from a transition but may be too much for its commit. A chore is a record,
 * written in that commit and done a chunk at a time. The process that wrote it goes on with it at
 * once; if that dies, the record falls due and any worker takes over.
 */
public final class Chores {
  /** What a chore does to its subject. */
  enum Kind {
    LINK_PREREQUISITES,
    RELEASE_DEPENDENTS,
    CANCEL_DEPENDENTS,
    CANCEL_JOB,
    LET_PREREQUISITES_GO,
    FILL_PLACES;

    String name(Object subject) {
      return PREFIX + name() + '\0' + subject;
    }
  }

  public static final String PREFIX = Store.LISTED + "chore\0";

  private static final long TAKE_OVER_MICROS = 2 * Micros.PER_SECOND;

  /** A record's value cannot be empty. */
  private static final String MARK = ":";

  private final Lifecycle lifecycle;
  private final Committer committer;

  public Chores(Lifecycle lifecycle, Committer committer) {
    this.lifecycle = lifecycle;
    this.committer = committer;
  }

  static void add(Draft draft, Kind kind, Object subject, String argument) {
    draft.write(kind.name(subject), MARK + argument, draft.now() + TAKE_OVER_MICROS);
    draft.followUp(kind.name(subject));
  }

  public static boolean owns(String record) {
    return record.startsWith(PREFIX);
  }

  /** Whether some dependent has prerequisites that do not know yet that they are needed. */
  public static boolean isLinking(Store store) {
    String prefix = Kind.LINK_PREREQUISITES.name("");
    return !store.records(prefix, prefix, 1).isEmpty();
  }

  /** Does one chunk of a chore. */
  private void step(Draft draft, String name) {
    String value = draft.record(name);
    if (value == null) {
      return;
    }
    String[] parts = name.substring(PREFIX.length()).split("\0", 2);
    Kind kind = Kind.valueOf(parts[0]);
    String rest = advance(draft, kind, parts[1], value.substring(MARK.length()));
    if (rest == null) {
      draft.delete(name);
    } else {
      add(draft, kind, parts[1], rest);
    }
  }

  /** Returns the argument for the next chunk, or null when the chore is done. */
  private @Nullable String advance(Draft draft, Kind kind, String subject, String argument) {
    Dependencies dependencies = new Dependencies(lifecycle, draft);
    return switch (kind) {
      case FILL_PLACES -> lifecycle.unorderedGroups().fillPlaces(draft, subject) ? null : "";
      case LINK_PREREQUISITES -> dependencies.linkMore(UUID.fromString(subject)) ? null : "";
      case LET_PREREQUISITES_GO -> dependencies.letMoreGo(UUID.fromString(subject)) ? null : "";
      case CANCEL_JOB -> {
        dependencies.cancel(draft.job(UUID.fromString(subject)), argument);
        yield null;
      }
      case RELEASE_DEPENDENTS, CANCEL_DEPENDENTS -> {
        int left =
            dependencies.tellMore(
                UUID.fromString(subject),
                Integer.parseInt(argument),
                kind == Kind.RELEASE_DEPENDENTS);
        yield left == 0 ? null : Integer.toString(left);
      }
    };
  }

  /** Deletes records that each hold a job's id, and returns those of the jobs that exist. */
  static List<StoredJob> takeJobs(Draft draft, List<String> records) {
    records.forEach(draft::expectRecord);
    List<UUID> ids =
        records.stream()
            .map(draft::record)
            .filter(Objects::nonNull)
            .distinct()
            .map(UUID::fromString)
            .toList();
    records.forEach(draft::delete);
    draft.expectJobs(ids);
    return ids.stream().map(draft::job).filter(Objects::nonNull).toList();
  }

  /** Runs a transition through {@code runner}, and then every chore that follows from it. */
  public <R> R run(
      Transition<R> transition, Function<Transition<Followed<R>>, Followed<R>> runner) {
    Followed<R> done = runner.apply(Followed.tracking(transition));
    finish(done.followUps());
    return done.result();
  }

  /** Runs transitions in batches, and then every chore that follows from them. */
  public <R> List<R> runAll(List<? extends Transition<R>> transitions) {
    List<Followed<R>> done =
        committer.runAll(transitions.stream().map(Followed::tracking).toList());
    finish(done.stream().flatMap(one -> one.followUps().stream()).toList());
    return done.stream().map(Followed::result).toList();
  }

  /** Does one chunk of each chore, and returns those that are left or have come of it. */
  public List<String> stepAll(Collection<String> names) {
    List<Transition<Followed<String>>> steps =
        names.stream()
            .distinct()
            .map(
                name ->
                    Followed.tracking(
                        draft -> {
                          step(draft, name);
                          return name;
                        }))
            .toList();
    return committer.runAll(steps).stream().flatMap(one -> one.followUps().stream()).toList();
  }

  private void finish(List<String> names) {
    try {
      for (List<String> left = names; !left.isEmpty(); ) {
        left = stepAll(left);
      }
    } catch (StoreException e) {
      // The call itself has succeeded, and must not look as if it had not.
      LoggerFactory.getLogger(Chores.class)
          .warn("Leaving follow-up work to the workers: {}", e.getMessage());
    }
  }
}
