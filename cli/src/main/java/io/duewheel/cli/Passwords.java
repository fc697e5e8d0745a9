package io.duewheel.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of messages that quote an argument, such as a misplaced store URL. */
final class Passwords {
  // In a Redis URL, a lone word before the @ is a password too.
  private static final Pattern SECRET =
      Pattern.compile(
          "(?is)(?<=://)[^:]*:.*@|(?<=redis://|rediss://|sentinel://|cluster://).*@|password=[^&]+");

  private Passwords() {}

  static String hide(String message, String[] args) {
    String hidden = message;
    for (String arg : args) {
      for (Matcher secret = SECRET.matcher(arg); secret.find(); ) {
        hidden =
            hidden.replace(secret.group(), secret.group().endsWith("@") ? "***@" : "password=***");
      }
    }
    return hidden;
  }
}
