package io.duewheel.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.Job;
import io.duewheel.PermanentFailure;
import io.duewheel.RunningJob;
import io.duewheel.Snooze;
import io.duewheel.internal.Services;
import io.duewheel.internal.codec.ErrorText;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.lifecycle.Prerequisites;
import io.duewheel.internal.lifecycle.Verdict;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a handler sees of its job. */
final class JobInHand<P> implements RunningJob<P> {
  private final HeldJob job;
  private final P payload;
  private final Services services;
  private volatile @Nullable String result;

  private JobInHand(HeldJob job, P payload, Services services) {
    this.job = job;
    this.payload = payload;
    this.services = services;
  }

  /** Calls the job's handler, and says what came of it. */
  static <P> Verdict handle(HeldJob job, Registration<P> registration, Services services) {
    try {
      P payload = services.payloads().decode(job.stored.payload(), registration.payloadClass());
      JobInHand<P> inHand = new JobInHand<>(job, payload, services);
      registration.handler().handle(inHand);
      return new Verdict.Succeeded(inHand.result);
    } catch (Snooze snooze) {
      return new Verdict.Snoozed(snooze.delay(), snooze.holdsWholeType());
    } catch (Throwable error) {
      return new Verdict.Failed(ErrorText.of(error), error instanceof PermanentFailure);
    }
  }

  @Override
  public String id() {
    return job.stored.id().toString();
  }

  @Override
  public String queue() {
    return job.stored.lane().queue();
  }

  @Override
  public String type() {
    return job.stored.lane().type();
  }

  @Override
  public P payload() {
    return payload;
  }

  @Override
  public @Nullable String key() {
    return job.details.key();
  }

  @Override
  public int attempt() {
    return job.attempt();
  }

  @Override
  public int maxAttempts() {
    return job.maxAttempts();
  }

  @Override
  public Instant dueAt() {
    return Micros.toInstant(job.stored.dueAt());
  }

  @Override
  public @Nullable String group() {
    return job.details.group();
  }

  @Override
  public @Nullable Instant scheduledFor() {
    return job.details.scheduledFor();
  }

  @Override
  public Stream<Job> prerequisites() {
    return Prerequisites.of(services.committer(), job.stored);
  }

  @Override
  public <R> Stream<R> results(Class<R> type) {
    return prerequisites()
        .flatMap(prerequisite -> Stream.ofNullable(prerequisite.result()))
        .map(json -> services.payloads().decode(json.toString().getBytes(UTF_8), type));
  }

  @Override
  public void setResult(Object result) {
    this.result = new String(services.payloads().encode(result), UTF_8);
  }

  @Override
  public boolean shouldStop() {
    return job.stopReason() != null;
  }
}
