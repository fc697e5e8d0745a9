package io.duewheel.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.PermanentFailure;
import io.duewheel.RunningJob;
import io.duewheel.Snooze;
import io.duewheel.internal.codec.ErrorText;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.Payloads;
import io.duewheel.internal.lifecycle.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a handler sees of its job. */
final class JobInHand<P> implements RunningJob<P> {
  private final HeldJob job;
  private final P payload;
  private final Payloads payloads;
  private volatile @Nullable String result;

  private JobInHand(HeldJob job, P payload, Payloads payloads) {
    this.job = job;
    this.payload = payload;
    this.payloads = payloads;
  }

  /** Calls the job's handler, and says what came of it. */
  static <P> Verdict handle(HeldJob job, Registration<P> registration, Payloads payloads) {
    try {
      P payload = payloads.decode(job.stored.payload(), registration.payloadClass());
      JobInHand<P> inHand = new JobInHand<>(job, payload, payloads);
      registration.handler().handle(inHand);
      return new Verdict.Succeeded(inHand.result);
    } catch (Snooze snooze) {
      return new Verdict.Snoozed(snooze.delay());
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
  public void setResult(Object result) {
    this.result = new String(payloads.encode(result), UTF_8);
  }

  @Override
  public boolean shouldStop() {
    return job.stopReason() != null;
  }
}
