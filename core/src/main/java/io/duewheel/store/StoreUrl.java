package io.duewheel.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A store's address. {@link java.net.URI} would refuse URLs that people have: hosts with an
 * underscore, lists of hosts, a raw {@code @} in a password. No message here repeats the input,
 * which may hold a password.
 *
 * @param scheme in lower case, without any {@code jdbc:}
 * @param hosts {@code host[:port]}, or several with commas; may be empty
 * @param path the database, or SQLite's file
 */
public record StoreUrl(
    String scheme,
    @Nullable String user,
    @Nullable String password,
    String hosts,
    String path,
    Map<String, String> parameters) {

  public static final String PREFIX = "prefix";

  private static final Pattern SQLITE =
      Pattern.compile("(?i)(?:jdbc:)?sqlite:(?://)?(?:file:)?([^?]*)(?:\\?(.*))?");
  private static final Pattern SERVER =
      Pattern.compile(
          "(?i)(?:jdbc:)?(?<scheme>[a-z][a-z-]*)(?:\\+\\w+)?://"
              + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<hosts>[^/?@]*)(?:/(?<path>[^?@]*))?(?:\\?(?<query>.*))?");
  private static final Pattern HOST = Pattern.compile("(?:[\\w.-]*|\\[[\\w:.%]+])(?::(\\d{1,5}))?");

  /** A password after the wrong separator would be shown as part of a database's or user's name. */
  private static final Pattern MISPLACED_PASSWORD =
      Pattern.compile("(?is)(?:.*;|[^?]*&|.*\\?.*\\?)password=.*");

  public static StoreUrl parse(String text) {
    Matcher file = SQLITE.matcher(text.strip());
    if (file.matches()) {
      return new StoreUrl("sqlite", null, null, "", file.group(1), parameters(file.group(2)));
    }
    Matcher url = SERVER.matcher(text.strip());
    if (!url.matches()
        || hasStrayAt(url.group("query"))
        || !Arrays.stream(url.group("hosts").split(",", -1)).allMatch(StoreUrl::isHost)) {
      throw new IllegalArgumentException(
          "the store URL must look like sqlite:PATH or SCHEME://USER:PASSWORD@HOST:PORT/DATABASE,"
              + " with any / or ? in the password percent-encoded");
    }
    if (MISPLACED_PASSWORD.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "the store URL's parameters must follow one ? and have & between them");
    }
    Map<String, String> parameters = parameters(url.group("query"));
    String user = url.group("user") != null ? decode(url.group("user")) : null;
    String password = url.group("password") != null ? decode(url.group("password")) : null;
    return new StoreUrl(
        url.group("scheme").toLowerCase(Locale.ROOT),
        parameters.containsKey("user") ? parameters.remove("user") : user,
        parameters.containsKey("password") ? parameters.remove("password") : password,
        url.group("hosts"),
        decode(requireNonNullElse(url.group("path"), "")),
        parameters);
  }

  /** An @ in a parameter's name is the end of a password that has a raw ? in it. */
  private static boolean hasStrayAt(@Nullable String query) {
    return query != null && query.matches("(?:.*&)?[^=&]*@.*");
  }

  private static boolean isHost(String text) {
    Matcher host = HOST.matcher(text);
    return host.matches() && (host.group(1) == null || Integer.parseInt(host.group(1)) <= 65_535);
  }

  private static Map<String, String> parameters(@Nullable String query) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String pair : requireNonNullElse(query, "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        parameters.put(decode(parts[0]), parts.length > 1 ? decode(parts[1]) : "");
      }
    }
    return parameters;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheInput) {
      throw new IllegalArgumentException("the store URL has a stray %; write it as %25");
    }
  }

  /** The URL without its password, and without parameters that could hold another secret. */
  @Override
  public String toString() {
    String prefix = parameters.containsKey(PREFIX) ? "?prefix=" + parameters.get(PREFIX) : "";
    if (scheme.equals("sqlite")) {
      return "sqlite:" + path + prefix;
    }
    // With no password, the lone word before the @ of a Redis URL is the password.
    boolean showUser = user != null && !user.isEmpty() && !scheme.startsWith("redis");
    return scheme
        + "://"
        + (showUser ? user + "@" : "")
        + hosts
        + (path.isEmpty() ? "" : "/" + path)
        + prefix;
  }
}
