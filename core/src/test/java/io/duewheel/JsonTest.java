package io.duewheel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Test
  void dropsOnlyTheSpaceBetweenTokens() {
    Json json =
        Json.parse(
            " {\r\n \"z\" : 1.10e+400,\t\"a b\": \"\\u00e9 \\\" \\\\\" , \"z\": [ -0, 12345678901234567890123 ] } ");

    assertThat(json)
        .hasToString(
            "{\"z\":1.10e+400,\"a b\":\"\\u00e9 \\\" \\\\\",\"z\":[-0,12345678901234567890123]}");
  }

  @Test
  void escapesALoneSurrogateAndKeepsAPair() {
    assertThat(Json.parse("\"\ud83d \ud83d\ude00\"")).hasToString("\"\\ud83d \ud83d\ude00\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "{",
        "{} {}",
        "1 2",
        "\"open",
        "\"bad \\x\"",
        "{'a':1}",
        "[1,]",
        "NaN",
        "01",
        "tru e",
        "[\"\n\"]",
        "1\u0000"
      })
  void refusesWhatIsNotOneValue(String text) {
    assertThatThrownBy(() -> Json.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("malformed JSON");
  }

  @Test
  void takesNestingUpToTheLimit() {
    assertThat(Json.parse("[".repeat(200) + "]".repeat(200)).toString()).hasSize(400);
    assertThatThrownBy(() -> Json.parse("[".repeat(201) + "]".repeat(201)))
        .hasMessageContaining("limit of 200");
  }

  @Test
  void measuresItsSizeInBytesWithoutTheSpace() {
    String largest = "\"" + "é".repeat((1 << 19) - 1) + "\"";

    assertThat(Json.parse(largest + "   ")).hasToString(largest);
    assertThatThrownBy(() -> Json.parse("[" + largest + "]"))
        .hasMessageContaining("limit of 1 MiB");
  }
}
