package io.duewheel.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void wideCharactersTakeTwoColumns() {
    Table table = new Table().alignRightFrom(1).row("订单", "1").row("abcde", "22");
    assertThat(table.lines()).containsExactly("订单    1", "abcde  22");
    assertThat(Text.clip("订单订单订单", 8)).isEqualTo("订单...");
  }

  @Test
  void progressIsDrawnOnlyOnATerminalAndThenErased() {
    ByteArrayOutputStream piped = new ByteArrayOutputStream();
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (ProgressBar unseen = bar(piped, false);
        ProgressBar seen = bar(screen, true)) {
      await()
          .untilAsserted(
              () -> {
                unseen.update(1000);
                seen.update(1000);
                assertThat(screen.toString(UTF_8)).contains("#-", "1,000 of 2,000");
              });
    }
    assertThat(screen.toString(UTF_8)).endsWith("\r\033[K");
    assertThat(piped.size()).isZero();
  }

  private static ProgressBar bar(ByteArrayOutputStream sink, boolean watched) {
    PrintStream stream = new PrintStream(sink, true, UTF_8);
    return new ProgressBar(
        new Terminal(InputStream.nullInputStream(), stream, stream, watched), "Storing", 2000);
  }
}
