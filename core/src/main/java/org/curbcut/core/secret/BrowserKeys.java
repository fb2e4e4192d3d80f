package org.curbcut.core.secret;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the keys in what a site keeps in a browser, and in the JSON that gives them to it. */
final class BrowserKeys {
  private static final Pattern TOKEN =
      Pattern.compile("eyJ[\\w-]+\\.eyJ[\\w-]+\\.([\\w-]+)|([\\w+%-]{16,})");

  /** Such as a product's name in an address. */
  private static final Pattern SLUG =
      Pattern.compile(
          "(?:(?:\\d{1,4}|[a-z]\\d{1,2})[-_])?(?:[A-Z]?[a-z]{1,15}\\d{0,2}[-_](?:\\d{1,4}[-_])?){1,12}(?:[A-Z]?[a-z]{1,15}\\d{0,2}|\\d{1,4})");

  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(sid|sess(ion)?(.?id)?|token|auth|(api|access).?key|jwt|secret)");
  private static final Pattern SECRET_FIELD =
      Pattern.compile(
          "(?i)\"(?:(?:access|refresh|id|auth|session|client)?_?(?:token|secret)|api_?key|jwt)\"\\s*:\\s*\"([^\"\\s]{16,}+)\"");

  private BrowserKeys() {}

  /** Of a JSON Web Token this gives only the signature, since pages read the rest. */
  static Stream<String> byShape(String value) {
    return TOKEN
        .matcher(value)
        .results()
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .filter(token -> token.matches(".*\\d.*|(.*[a-z][A-Z]){4}.*"))
        .filter(token -> !SLUG.matcher(token).matches());
  }

  /** What is secret in a cookie or an item of storage: all of it, if its name says so. */
  static Stream<String> inItem(String name, String value) {
    String bare = value.replaceAll("^\"?(Bearer )?|\"$", "");
    Stream<String> parts = Stream.concat(byShape(value), inJson(value));
    boolean whole =
        SECRET_NAME.matcher(name).matches()
            && bare.matches("(?!eyJ.*\\.eyJ)[\\w+/=%.~:|$!*-]{12,}");
    return whole ? Stream.concat(Stream.of(bare), parts) : parts;
  }

  /** The values whose names say that they are credentials. */
  static Stream<String> inJson(String json) {
    return SECRET_FIELD
        .matcher(json)
        .results()
        .map(field -> field.group(1).replace("\\/", "/"))
        .filter(value -> !value.matches("\\p{Lu}?\\p{Ll}{1,24}") && !SLUG.matcher(value).matches())
        .flatMap(
            value ->
                (value.startsWith("eyJ") && value.contains(".eyJ"))
                    ? byShape(value)
                    : Stream.of(value));
  }
}
