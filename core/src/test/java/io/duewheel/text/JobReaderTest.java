package io.duewheel.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duewheel.Backoff;
import io.duewheel.Due;
import io.duewheel.InputLimits;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.OnConflict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobReaderTest {
  @Test
  void readsEveryField() throws IOException {
    JobRequest job =
        read("""
            {"payload": {"b": 1.50, "a": 1, "a": 2}, "queue": "mail", "runAt": "2030-01-31 09:00",
             "key": 10086, "onConflict": "replace", "keepKeyFor": "1d", "priority": 9, "delay": null,
             "maxAttempts": 3, "backoff": {"first": 1, "cap": "1m"}, "timeout": "PT5M",
             "expiresAt": 1896138000, "type": "send"}
            """)
            .get(0);

    assertThat(job.type()).hasToString("mail/send");
    assertThat(job.payload()).hasToString("{\"b\":1.50,\"a\":1,\"a\":2}");
    assertThat(job.due()).isEqualTo(Due.at(Instant.parse("2030-01-31T01:00:00Z")));
    assertThat(job.key()).isEqualTo("10086");
    assertThat(job.onConflict()).isEqualTo(OnConflict.REPLACE);
    assertThat(job.expiresAt()).isEqualTo("2030-02-01T01:00:00Z");
    Backoff backoff = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    assertThat(job.options())
        .isEqualTo(new JobOptions(9, 3, backoff, Duration.ofMinutes(5), null, Duration.ofDays(1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A\nB\n",
        "A\nB",
        "\uFEFFA\r\n\r\nB\r\n",
        "\n\nA  B",
        "[A,B]",
        "\uFEFF[\r\n\tA,\r\n\tB\r\n]\r\n"
      })
  void readsFilesAsPeopleSaveThem(String layout) throws IOException {
    String text =
        layout
            .replace("A", "{\"type\":\"a\",\"payload\":\"订单\"}")
            .replace("B", "{\n  \"payload\" : [ 1,\n 2 ],\n  \"type\" : \"b\"\n}");
    assertThat(read(text)).map(job -> job.payload().toString()).containsExactly("\"订单\"", "[1,2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"type":"a","dealy":5}                | line 2, field 'dealy': unknown field
          {"type":"a","group":""}               | field 'group': group is empty
          {"type":"a","delay":1,"delay":2}      | field 'delay': it is given twice
          {"type":"a","delay":1,"runAt":5}      | delay or runAt, not both
          {"payload":1}                         | field 'type': it is missing
          {"type":["a"]}                        | field 'type': it must be a string
          {"type":"a","key":1.5}                | field 'key': it must be a string
          {"type":"a","queue":""}               | field 'queue': queue is empty
          {"priority":10,"type":"a"}            | field 'priority': priority must be between 0 and 9
          {"type":"a","priority":1.5}           | '1.5' is not a whole number
          {"type":"a","onConflict":"skip"}      | not one of keep, replace
          {"type":"a","backoff":{"frist":1}}    | 'frist' is unknown
          {"type":"a","runAt":1896051600000}    | looks like milliseconds
          {"type":"a","payload":{"x":}}         | field 'payload': malformed JSON at line 2
          {"type":"a"                           | line 2: malformed JSON
          {"type":"a","payload":[1}}            | malformed JSON
          {"type":"a","payload":NaN}            | malformed JSON
          // a comment                          | malformed JSON
          [{"type":"a"}]                        | line 2: a job must be an object
          """)
  void namesTheLineAndTheField(String secondLine, String message) {
    assertThatThrownBy(() -> read("{\"type\":\"fine\"}\n" + secondLine))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining(message)
        .message()
        .doesNotContain("Source", "Feature", "\n");
  }

  @Test
  void countsTheJobsOfAnArrayAndRefusesOneThatIsCutOrFollowed() {
    assertThatThrownBy(() -> read("[{\"type\":\"a\"},{\"typo\":1}]"))
        .hasMessageStartingWith("line 1, job 2, field 'typo'")
        .hasFieldOrPropertyWithValue("field", "typo");
    assertThatThrownBy(() -> read("[{\"type\":\"a\"}")).hasMessageContaining("malformed JSON");
    assertThatThrownBy(() -> read("[] []")).hasMessageContaining("more follows");
  }

  @Test
  void namesTextThatIsNotUtf8() {
    String text = "{\"type\":\"a\"}\n{\"type\":\"a\",\"payload\":\"café au lait\"}";
    assertThatThrownBy(() -> read(new ByteArrayInputStream(text.getBytes(ISO_8859_1))))
        .hasMessageContainingAll("line 2", "not valid UTF-8");
    assertThatThrownBy(() -> read(new ByteArrayInputStream(text.getBytes(UTF_16))))
        .hasMessageContainingAll("line 1", "not valid UTF-8");
  }

  @Test
  void takesAPayloadUpToEachLimitAndNoFurther() throws IOException {
    String largest = "\"" + "x".repeat(InputLimits.PAYLOAD_BYTES - 2) + "\"";
    String deepest = "[".repeat(InputLimits.NESTING) + "]".repeat(InputLimits.NESTING);
    assertThat(read("[" + job(largest) + "," + job(deepest) + "," + job("9".repeat(5000)) + "]"))
        .hasSize(3);
    assertThatThrownBy(() -> read(job("[" + largest + "]"))).hasMessageContaining("1 MiB");
    assertThatThrownBy(() -> read(job("\"" + "x".repeat(9 << 20)))).hasMessageContaining("1 MiB");
    assertThatThrownBy(() -> read(job("[" + deepest + "]"))).hasMessageContaining("200");
    assertThatThrownBy(() -> read(job("[".repeat(100_000)))).hasMessageContaining("200");
  }

  @Property(seed = "6", tries = 300)
  void aPayloadKeepsItsSpellingHoweverTheInputIsChunked(
      @ForAll("payloads") List<String> payloads, @ForAll @IntRange(min = 1, max = 40) int chunk)
      throws IOException {
    String text = "\uFEFF" + payloads.stream().map(JobReaderTest::job).collect(joining("\n"));
    InputStream trickle =
        new ByteArrayInputStream(text.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int most) {
            return super.read(into, offset, Math.min(most, chunk));
          }
        };
    assertThat(read(trickle)).map(job -> job.payload().toString()).isEqualTo(payloads);
  }

  @Provide
  Arbitrary<List<String>> payloads() {
    Arbitrary<String> scalars =
        Arbitraries.of(
            "null",
            "true",
            "0",
            "-0.0",
            "1.10",
            "1E+400",
            "12345678901234567890123",
            "\"\"",
            "\"\\u00e9\\/ \\\" \\ud800\\u0000\"",
            "\"订单 😀\"");
    Arbitrary<String> arrays =
        scalars.list().ofMaxSize(4).map(all -> "[" + String.join(",", all) + "]");
    Arbitrary<String> objects = arrays.map(array -> "{\"z\":" + array + ",\"\\u0061😀\":{}}");
    return Arbitraries.oneOf(List.of(scalars, arrays, objects)).list().ofMinSize(1).ofMaxSize(20);
  }

  private static String job(String payload) {
    return "{\"type\":\"a\",\"payload\": " + payload + "}";
  }

  private static List<JobRequest> read(String text) throws IOException {
    return read(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static List<JobRequest> read(InputStream input) throws IOException {
    List<JobRequest> jobs = new ArrayList<>();
    try (JobReader reader = new JobReader(input, ZoneId.of("Asia/Shanghai"))) {
      for (JobObject job = reader.next(); job != null; job = reader.next()) {
        jobs.add(job.request());
      }
    }
    return jobs;
  }
}
