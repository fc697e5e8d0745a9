package io.duewheel.contract.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Attempt;
import io.duewheel.Backoff;
import io.duewheel.Duewheel;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobRef;
import io.duewheel.JobState;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.PayloadCodec;
import io.duewheel.TemporaryFailure;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.QueueTest;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

class PayloadTest extends QueueTest {
  private static final JobType<Json> RAW = JobType.of("raw", Json.class);
  private static final String AWKWARD = "nul \0, lone \ud83d, emoji 😀";

  record Order(long id) {}

  @OnEveryStore
  void aPayloadKeepsItsDigitsEscapesAndKeyOrder() {
    String text =
        "{\"z\":12345678901234567890123,\"a\":[1.10,-0.0,1E+400,[],{}],\"z\":\"\\u00e9 é \\/ \\u0000 😀\",\"\":null}";
    String id = enqueue(RAW.job(Json.parse(" " + text.replace(",", " ,\n"))));

    drain(RAW, job -> job.setResult(job.payload()));

    assertThat(job(id).payload()).hasToString(text);
    assertThat(job(id).result()).hasToString(text);
  }

  @OnEveryStore
  void namesAndKeysCompareByteForByte() {
    List<String> names =
        List.of("e", "E", "e ", "é", "e\u0301", "😀", "😁", "{e}", "e:e", "%", "'\"\\");

    for (String name : names) {
      List<Enqueued> answers =
          jobs.enqueueAll(
              List.of(
                  NOTE.job("").key(name),
                  JobType.of(name, String.class).job("").key("k"),
                  MEMO.inQueue(name).job("").key("k")));
      assertThat(answers).as(name).allMatch(Enqueued::created);
    }

    Duewheel stranger = sandbox.open();
    for (String name : names) {
      assertThat(stranger.find(JobRef.key(NOTE, name)).map(Job::key)).contains(name);
      assertThat(stranger.stream(JobQuery.all().type(name)).map(Job::type)).containsExactly(name);
      assertThat(stranger.stream(JobQuery.all().queue(name)).map(Job::queue)).containsExactly(name);
    }
  }

  @OnEveryStore
  void nulAndLoneSurrogatesInAPayloadAResultAndAnErrorAreRecorded() {
    String id = enqueue(NOTE.job(AWKWARD).backoff(Backoff.fixed(Duration.ZERO)));
    List<String> received = new CopyOnWriteArrayList<>();

    work(
        NOTE,
        job -> {
          received.add(job.payload());
          if (job.attempt() == 1) {
            throw new TemporaryFailure(AWKWARD);
          }
          job.setResult(AWKWARD);
        });

    Job job = awaitState(id, JobState.SUCCEEDED);
    assertThat(received).containsExactly(AWKWARD, AWKWARD);
    assertThat(job.result()).isEqualTo(job.payload());
    assertThat(job.attempts().get(0).error()).contains("nul", "lone", "emoji 😀");
  }

  @OnEveryStore
  void aPayloadThatDoesNotFitItsClassKillsOnlyItsOwnJob() {
    JobType<Json> untyped = JobType.of("order", Json.class);
    List<String> payloads = List.of("{\"id\":1}", "{\"id\":\"one\"}", "[]", "null", "{\"id\":2}");
    List<String> ids = enqueue(payloads.size(), i -> untyped.job(Json.parse(payloads.get(i))));
    Set<Order> handled = ConcurrentHashMap.newKeySet();

    drain(JobType.of("order", Order.class), job -> handled.add(job.payload()));

    assertThat(handled).containsExactlyInAnyOrder(new Order(1), new Order(2));
    assertThat(ids.subList(1, 4))
        .map(this::job)
        .allSatisfy(
            job -> {
              assertThat(job.state()).isEqualTo(JobState.DEAD);
              assertThat(job.attempts())
                  .singleElement()
                  .extracting(Attempt::error)
                  .asString()
                  .contains("Order");
            });
  }

  @OnEveryStore
  void aCodecOfTheUsersOwnMapsPayloadsAndResults() {
    PayloadCodec bareId =
        new PayloadCodec() {
          @Override
          public byte[] encode(Object value) {
            return Long.toString(((Order) value).id()).getBytes(UTF_8);
          }

          @Override
          public <P> P decode(byte[] json, Class<P> type) {
            return type.cast(new Order(Long.parseLong(new String(json, UTF_8))));
          }
        };
    jobs = sandbox.open(Duewheel.builder().codec(bareId));
    JobType<Order> order = JobType.of("order", Order.class);
    String id = enqueue(order.job(new Order(41)));

    drain(order, job -> job.setResult(new Order(job.payload().id() + 1)));

    assertThat(job(id))
        .extracting(Job::payload, Job::result)
        .containsExactly(Json.parse("41"), Json.parse("42"));
  }
}
