package io.duewheel.internal.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Backoff;
import io.duewheel.JobOptions;
import io.duewheel.JobRequest;
import io.duewheel.JobType;
import io.duewheel.Json;
import io.duewheel.internal.codec.StoredJson;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DetailsTest {
  /**
   * These mean something only beside another field, which then keeps the details from being empty.
   */
  private static final Set<String> NEVER_ALONE =
      Set.of(
          "backoffCap",
          "keepKeyFor",
          "spent",
          "result",
          "cancelling",
          "afterReplaced",
          "previous",
          "next",
          "stalls",
          "unordered",
          "placed",
          "parked",
          "paced",
          "counted",
          "after",
          "awaiting",
          "scheduledFor");

  private static final Map<Class<?>, Object> SAMPLES =
      Map.of(
          int.class,
          1,
          Integer.class,
          1,
          long.class,
          1L,
          Long.class,
          1L,
          String.class,
          "x",
          List.class,
          List.of(new Details.Run(1, 2, "w", null)),
          Details.Start.class,
          new Details.Start(1, "w"));

  @Test
  void aPlainJobStoresNothing() {
    assertThat(new Details().encode()).isEmpty();
  }

  @Test
  void noFieldIsLostToTheShortcutForPlainJobs() throws IllegalAccessException {
    for (Field field : Details.class.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !NEVER_ALONE.contains(field.getName())) {
        Details details = new Details();
        field.set(details, SAMPLES.get(field.getType()));

        assertThat(new String(details.encode(), UTF_8)).startsWith("{\"" + field.getName() + "\":");
      }
    }
  }

  @Test
  void keepsAZeroThatWasAskedFor() {
    JobRequest request =
        JobType.of("t", Json.class).job(Json.EMPTY_OBJECT).backoff(Backoff.fixed(Duration.ZERO));

    Details read = StoredJson.read(Details.of(request).encode(), Details.class);

    assertThat(read.options(JobOptions.NONE).backoff()).isEqualTo(Backoff.fixed(Duration.ZERO));
  }

  @Test
  void keepsTheFirstAttemptAndTheLatest() {
    Details details = new Details();

    IntStream.rangeClosed(1, 150)
        .forEach(n -> details.spend(new Details.Run(n, n, "w", "error " + n)));

    assertThat(details.spent).isEqualTo(150);
    assertThat(details.runs)
        .hasSize(100)
        .extracting(Details.Run::startedAt)
        .startsWith(1L, 52L)
        .endsWith(150L);
  }
}
