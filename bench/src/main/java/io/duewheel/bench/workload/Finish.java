package io.duewheel.bench.workload;

import io.duewheel.bench.agent.Sightings;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;

/** The end of a run: when the store showed all jobs settled, and what each worker saw. */
record Finish(long settledAt, List<Sightings> workers) {
  /** Fails unless each job succeeded exactly once and none started early or out of turn. */
  void check(int jobs) {
    int early = workers.stream().mapToInt(Sightings::early).sum();
    if (early > 0) {
      throw new RunFailure(early + " of " + jobs + " jobs started early");
    }
    int outOfTurn = workers.stream().mapToInt(Sightings::outOfTurn).sum();
    if (outOfTurn > 0) {
      throw new RunFailure(outOfTurn + " of " + jobs + " jobs started out of turn");
    }
    BitSet ran = new BitSet();
    workers.forEach(worker -> ran.or(BitSet.valueOf(Base64.getDecoder().decode(worker.ran()))));
    int missing = jobs - ran.get(0, jobs).cardinality();
    if (missing > 0) {
      throw new RunFailure(missing + " of " + jobs + " jobs never ran");
    }
    int repeats = workers.stream().mapToInt(Sightings::successes).sum() - jobs;
    if (repeats > 0) {
      throw new RunFailure(repeats + " runs too many for " + jobs + " jobs");
    }
  }

  /** From the first handler call until all jobs were settled. */
  double seconds() {
    long start =
        workers.stream()
            .mapToLong(Sightings::firstStart)
            .filter(time -> time > 0)
            .min()
            .orElseThrow();
    return (settledAt - start) / 1e6;
  }

  /** Leaves out each worker's first {@code skipped} jobs. */
  double p99DelayMillis(int skipped) {
    List<Long> delays =
        workers.stream()
            .flatMap(worker -> worker.delays().stream().skip(skipped))
            .sorted()
            .toList();
    return delays.get((int) Math.ceil(delays.size() * 0.99) - 1) / 1000.0;
  }

  int busiestWorkersJobs() {
    return workers.stream().mapToInt(Sightings::successes).max().orElseThrow();
  }
}
