package io.duewheel.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duewheel.IdSequence;
import io.duewheel.JobRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobGraphTest {
  private static final IdSequence IDS = new IdSequence("01900000-0000-7000-8000-000000000000");
  private static final String STORED = "01800000-0000-7000-8000-000000000000";

  @Test
  void namesIndexesAndStoredIdsAllBecomeIds() throws IOException {
    List<JobRequest> requests =
        read("""
            [{"type": "pack", "after": ["0", 2, "%s"], "group": 7},
             {"type": "fetch", "name": "0"},
             {"type": "sign", "after": "0"}]
            """
                .formatted(STORED))
            .requests(IDS);

    assertThat(requests)
        .extracting(JobRequest::id)
        .containsExactly(IDS.get(0), IDS.get(1), IDS.get(2));
    assertThat(requests)
        .extracting(JobRequest::afterIds)
        .containsExactly(List.of(STORED, IDS.get(1), IDS.get(2)), List.of(), List.of(IDS.get(1)));
    assertThat(requests.get(0).group()).isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "after":["frist"]       | line 2, field 'after': 'frist' is neither the name
          "after":[3]             | line 2, field 'after': 3 is not an index from 0 to 2
          "after":[-1]            | line 2, field 'after': -1 is not an index
          "after":[1]             | line 2, field 'after': the job would wait for itself
          "after":["last"]        | line 2, field 'after': the job would wait for itself
          "after":[[0]]           | line 2, field 'after': an entry must be
          "after":[null]          | line 2, field 'after': an entry must be
          "after":0.5             | line 2, field 'after': an entry must be
          "name":"first"          | line 2, field 'name': the job on line 1 has it too
          "name":5                | line 2, field 'name': it must be a string
          "name":"01800000-0000-7000-8000-000000000000" | not one shaped like an id
          """)
  void aBadReferenceIsNamedByLine(String field, String message) {
    String file =
        """
        {"type":"a","name":"first"}
        {"type":"a",%s}
        {"type":"a","name":"last","after":[1]}
        """
            .formatted(field);

    assertThatThrownBy(() -> read(file))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLongChainThatNamesLaterJobsIsNoCycle() throws IOException {
    String chain =
        IntStream.rangeClosed(1, 30_000)
            .mapToObj(next -> "{\"type\":\"a\",\"after\":" + next + "}")
            .collect(joining());

    assertThat(read(chain + "{\"type\":\"a\"}").requests(IDS)).hasSize(30_001);
  }

  @Test
  void refusesAGraphPastTheLimit() {
    String file = "{\"type\":\"a\"}\n{\"type\":\"a\",\"after\":[0" + ",0".repeat(500_000) + "]}";

    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("line 2", "limited to 500,000");
  }

  private static JobGraph read(String text) throws IOException {
    try (JobReader reader = new JobReader(new ByteArrayInputStream(text.getBytes(UTF_8)), null)) {
      return JobGraph.read(reader);
    }
  }
}
