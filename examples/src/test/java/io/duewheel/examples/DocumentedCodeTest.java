package io.duewheel.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The examples are compiled and run, so Java that is quoted from them cannot go stale. */
class DocumentedCodeTest {
  private static final Path PROJECT = Path.of("..");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java$(.*?)^```$");

  @Test
  void everyJavaBlockOfTheDocsStandsInAnExample() throws IOException {
    List<String> sources =
        files(Path.of("src"), Integer.MAX_VALUE, ".java").stream()
            .map(DocumentedCodeTest::unindented)
            .toList();
    List<String> blocks =
        Stream.concat(
                files(PROJECT, 1, "README.md").stream(),
                files(PROJECT.resolve("docs"), 1, ".md").stream())
            .flatMap(page -> JAVA_BLOCK.matcher(unindented(page)).results())
            .map(block -> block.group(1))
            .toList();

    assertThat(blocks).isNotEmpty();
    assertThat(blocks)
        .filteredOn(block -> sources.stream().noneMatch(source -> source.contains(block)))
        .as("Java blocks that are not consecutive lines of a source under examples/src")
        .isEmpty();
  }

  private static List<Path> files(Path folder, int depth, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  private static String unindented(Path file) {
    try {
      return Files.readAllLines(file).stream()
          .map(String::strip)
          .filter(line -> !line.isEmpty())
          .collect(joining("\n", "\n", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
