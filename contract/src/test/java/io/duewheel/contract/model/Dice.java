package io.duewheel.contract.model;

import io.duewheel.Backoff;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.OnConflict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** The random choices of a model test, from few enough values that jobs often meet. */
record Dice(Random random, Model model, List<JobType<String>> types) {
  JobRequest anyRequest() {
    JobRequest request =
        oneOf(types)
            .job("payload " + random.nextInt(1000))
            .delay(anyDelay())
            .priority(4 + random.nextInt(2))
            .maxAttempts(1 + random.nextInt(3))
            .backoff(Backoff.fixed(anyDelay()))
            .onConflict(oneOf(List.of(OnConflict.values())));
    request = random.nextInt(3) == 0 ? request.group("g" + random.nextInt(3)) : request;
    while (random.nextInt(4) == 0) {
      request = request.after(anyRecentJob().stream().map(job -> job.id).toArray(String[]::new));
    }
    return random.nextInt(3) == 0 ? request : request.key(anyKey());
  }

  String anyKey() {
    return "k" + random.nextInt(4);
  }

  Duration anyDelay() {
    return random.nextInt(3) == 0 ? Duration.ofHours(1) : Duration.ZERO;
  }

  Optional<ModelJob> anyJob(Predicate<ModelJob> wanted) {
    List<ModelJob> candidates = model.jobs().stream().filter(wanted).toList();
    return candidates.isEmpty() ? Optional.empty() : Optional.of(oneOf(candidates));
  }

  private Optional<ModelJob> anyRecentJob() {
    return anyJob(job -> model.jobs().indexOf(job) >= model.jobs().size() - 8);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
