package io.duewheel.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Attempt;
import io.duewheel.Job;
import io.duewheel.JobState;
import io.duewheel.Json;
import io.duewheel.Page;
import io.duewheel.QueueStats;
import io.duewheel.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BodiesTest {
  @Test
  void aJobCarriesItsPayloadAsItWasSpelled() {
    Instant time = Instant.parse("2030-01-31T01:00:00Z");
    Json payload = Json.parse("{\"z\":1.10,\"a\":\"\\u00e9\"}");
    List<Attempt> attempts = List.of(new Attempt(time, time.plusMillis(5), "w", "no\nluck"));
    Job job =
        new Job(
            "1",
            "q",
            "t",
            JobState.DEAD,
            payload,
            5,
            "k",
            "g",
            List.of("0"),
            "nightly",
            time,
            time,
            time,
            null,
            time,
            1,
            1,
            null,
            null,
            attempts);

    assertThat(Bodies.page(new Page(List.of(job), "next")))
        .hasToString(
            """
            {"jobs":[{"id":"1","queue":"q","type":"t","state":"dead",\
            "payload":{"z":1.10,"a":"\\u00e9"},"priority":5,"key":"k","group":"g","after":["0"],\
            "schedule":"nightly","scheduledFor":"2030-01-31T01:00:00Z",\
            "enqueuedAt":"2030-01-31T01:00:00Z","runAt":"2030-01-31T01:00:00Z","expiresAt":null,\
            "finishedAt":"2030-01-31T01:00:00Z","attempt":1,"maxAttempts":1,"result":null,\
            "reason":null,"attempts":[{"startedAt":"2030-01-31T01:00:00Z",\
            "finishedAt":"2030-01-31T01:00:00.005Z","worker":"w","error":"no\\nluck"}]}],\
            "cursor":"next"}\
            """);
  }

  @Test
  void statsNameTheirCappedCountsAndGiveAgesInSeconds() {
    QueueStats queue =
        new QueueStats(
            "q",
            Map.of(JobState.READY, 1000L),
            Set.of(JobState.READY),
            Duration.ofMillis(90_500),
            true);

    assertThat(Bodies.stats(List.of(queue), List.of(Scope.queue("q"))))
        .hasToString(
            """
            {"queues":[{"name":"q","scheduled":0,"ready":1000,"blocked":0,"running":0,\
            "succeeded":0,"dead":0,"cancelled":0,"oldestReadyAge":90.5,"paused":true,\
            "lowerBounds":["ready"]}],"pauses":[{"queue":"q","type":null,"paused":true}]}\
            """);
  }
}
