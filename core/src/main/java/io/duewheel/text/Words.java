package io.duewheel.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** States, outcomes and the like, as the lower-case words that users read and type. */
public final class Words {
  private static final int LONGEST_QUOTE = 80;

  private Words() {}

  /** The word for a constant, such as {@code dead}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The constant that a word names, in any case. */
  public static <E extends Enum<E>> E parse(Class<E> kind, String word) {
    for (E constant : kind.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(word.strip())) {
        return constant;
      }
    }
    String choices = Arrays.stream(kind.getEnumConstants()).map(Words::of).collect(joining(", "));
    throw refusal(word, "is not one of " + choices);
  }

  /** An error that quotes the input, or the start of a long one. */
  static IllegalArgumentException refusal(String input, String problem) {
    return new IllegalArgumentException(quote(input) + " " + problem);
  }

  static String quote(String input) {
    return input.codePointCount(0, input.length()) > LONGEST_QUOTE
        ? "'" + input.substring(0, input.offsetByCodePoints(0, LONGEST_QUOTE)) + "...'"
        : "'" + input + "'";
  }
}
