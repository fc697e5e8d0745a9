package io.duewheel.bench.workload;

import io.duewheel.servers.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Everything that can be measured, by the name that the command line knows it by. */
public enum Workload {
  DRAIN(Group.PEERS, "due jobs are preloaded; from the first handler call until all are settled"),
  DRAIN_HISTORY(Group.PEERS, "the same with Duewheel's default retention, to the same peer figure"),
  ENQUEUE_16(Group.PEERS, "16 callers, one job a call"),
  ENQUEUE_1(Group.PEERS, "one caller, one job a call"),
  BULK(Group.PEERS, "1,000 jobs a call"),
  LATENESS(Group.PEERS, "p99 of handler start minus due time; 5,000 jobs due over 10 s"),
  PICKUP(Group.PEERS, "p99 from an enqueue in another process to the handler; 10 ms apart"),
  BYTES(Group.PEERS, "storage per waiting job (postgres, redis)"),

  BACKLOG(Group.OURSELVES, "drain and lateness beside 5M far-future and 5M finished jobs"),
  HELD_SNAPSHOT(Group.OURSELVES, "a 1M drain while another connection holds a snapshot (postgres)"),
  UNHANDLED(Group.OURSELVES, "drain beside 200,000 due jobs of a type that nobody handles"),
  BLOCKED(Group.OURSELVES, "drain beside 200,000 blocked jobs of the same type"),
  PAUSED(Group.OURSELVES, "drain beside 200,000 due jobs of a paused type"),
  GROUPS_1000(Group.OURSELVES, "drain over 1,000 ordered groups"),
  LOOSE_LIMIT(Group.OURSELVES, "drain under a queue's rate and concurrency that are not reached"),
  ONE_GROUP(Group.OURSELVES, "time per job in one group of 100,000, to that in one of 10,000"),
  FAN_IN(Group.OURSELVES, "the same for a job's 100,000 prerequisites, enqueue included"),
  SMALL_HEAP(Group.OURSELVES, "a 1M import and a 1M drain in a 128 MiB heap"),
  IDLE(Group.OURSELVES, "an idle worker's CPU, and its round trips to the server"),
  PICKUP_AFTER_IDLE(Group.OURSELVES, "the worst pickup of four jobs that come 5 s apart"),

  PAYLOAD_10KB(Group.UNTUNED, "drain with 10 KB payloads"),
  TYPES_200(Group.UNTUNED, "drain over 200 types"),
  QUEUES_50(Group.UNTUNED, "drain over 50 queues"),
  HANDLER_5MS(Group.UNTUNED, "drain with a 5 ms handler, to the rate with every slot busy"),
  HANDLER_2S(Group.UNTUNED, "the same with a 2 s handler"),
  FAILURES(Group.UNTUNED, "drain where 10% of jobs fail once and are retried after 100 ms"),
  WORKERS_4(Group.UNTUNED, "drain by 4 worker processes"),
  SLOW_SPREAD(Group.UNTUNED, "the busiest of 4 workers' share of 2 s jobs, to an even share"),
  NETWORK_1MS(Group.UNTUNED, "drain with 1 ms added to each round trip (not sqlite)");

  /** Workloads that can be asked for together. */
  public enum Group {
    PEERS,
    OURSELVES,
    UNTUNED
  }

  private final Group group;
  private final String summary;

  Workload(Group group, String summary) {
    this.group = group;
    this.summary = summary;
  }

  /** The workloads that a name stands for: one, a group's, or all. Empty for an unknown name. */
  public static List<Workload> named(String name) {
    return Arrays.stream(values())
        .filter(
            workload ->
                name.equals("all")
                    || name.equals(workload.toString())
                    || name.equalsIgnoreCase(workload.group.name()))
        .toList();
  }

  public Group group() {
    return group;
  }

  public String summary() {
    return summary;
  }

  /** Whether its figure is one run's, however many runs the others take. */
  boolean runsOnce() {
    return switch (this) {
      case BYTES, ONE_GROUP, FAN_IN, SMALL_HEAP, IDLE -> true;
      default -> false;
    };
  }

  boolean appliesTo(Store store) {
    return switch (this) {
      case BYTES -> store == Store.POSTGRES || store == Store.REDIS;
      case HELD_SNAPSHOT -> store == Store.POSTGRES;
      case NETWORK_1MS -> store != Store.SQLITE;
      default -> true;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
