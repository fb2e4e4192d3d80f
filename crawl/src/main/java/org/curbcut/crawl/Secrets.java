package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.jspecify.annotations.Nullable;

/** Credentials that a visit has used or received. Each is replaced wherever a site repeats it. */
final class Secrets {
  /** Replacing a short or ordinary word everywhere would wreck the page. */
  private static final Pattern ORDINARY = Pattern.compile("(?s).{0,5}|[a-z]{6,10}");

  private static final Pattern TOKEN =
      Pattern.compile("eyJ[\\w-]+\\.eyJ[\\w-]+\\.([\\w-]+)|([\\w+%-]{16,})");

  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern KEY = Pattern.compile("(?=.*[a-z])(?=.*[\\dA-Z])[\\w+/=.:|~-]{12,}");

  /** Such as a product's name in an address. */
  private static final Pattern SLUG =
      Pattern.compile(
          "(?:(?:\\d{1,4}|[a-z]\\d{1,2})[-_])?(?:[A-Z]?[a-z]{1,15}\\d{0,2}[-_](?:\\d{1,4}[-_])?){1,12}(?:[A-Z]?[a-z]{1,15}\\d{0,2}|\\d{1,4})");

  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(sid|sess(ion)?(.?id)?|token|auth|(api|access).?key|jwt|secret)");
  private static final Pattern SECRET_FIELD =
      Pattern.compile(
          "(?i)\"(?:(?:access|refresh|id|auth|session|client)?_?(?:token|secret)|api_?key|jwt)\"\\s*:\\s*\"([^\"\\s]{16,}+)\"");

  private final String salt = UUID.randomUUID().toString();

  /** By spelling, the longest first, its placeholder. Each character is one byte of UTF-8. */
  private final Map<String, String> placeholders =
      new TreeMap<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  /** By placeholder, what it stands for. */
  private final Map<String, String> originals = new HashMap<>();

  /** Adds what the user gave as a credential. */
  void add(String secret) {
    if (ORDINARY.matcher(secret).matches()) {
      return;
    }
    String decoded = decoded(secret);
    if (decoded == null) {
      register(secret, placeholder(secret));
      return;
    }
    // A script that decodes the one placeholder gets the other.
    String plain = placeholder(decoded);
    String escaped = "%61" + plain.substring(1);
    register(secret, escaped);
    register(decoded, plain);
  }

  /** The key that a value spells with percent signs; null if it spells none, or an address. */
  private static @Nullable String decoded(String value) {
    if (!value.contains("%") || BAD_ESCAPE.matcher(value).find()) {
      return null;
    }
    String decoded = URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    return KEY.matcher(decoded).matches() && !decoded.matches("(https?:)?/[^+]*[^+=]")
        ? decoded
        : null;
  }

  /** It is as long as the secret, and starts with an "a". */
  private String placeholder(String secret) {
    return ("a" + Hashes.of(salt, secret))
        .repeat(secret.length() / 64 + 1)
        .substring(0, secret.length());
  }

  private void register(String secret, String placeholder) {
    String encoded = URLEncoder.encode(secret, UTF_8);
    String json = Json.compact(secret);
    String markup = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    String quoted = markup.replace("\"", "&quot;");
    originals.put(placeholder, secret);
    Stream.of(
            secret,
            encoded,
            encoded.replace("+", "%20"),
            json.substring(1, json.length() - 1),
            json.substring(1, json.length() - 1).replace("/", "\\/"),
            markup,
            quoted,
            quoted.replace("'", "&#39;"),
            quoted.replace("'", "&#x27;"),
            Base64.getEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8)))
        .forEach(
            spelling ->
                placeholders.putIfAbsent(
                    new String(spelling.getBytes(UTF_8), ISO_8859_1), placeholder));
  }

  /**
   * Adds what looks like a key in a cookie or in storage. Of a JSON Web Token that is only the
   * signature, since pages read the rest.
   */
  void addTokens(String value) {
    TOKEN
        .matcher(value)
        .results()
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .filter(token -> token.matches(".*\\d.*|(.*[a-z][A-Z]){4}.*"))
        .filter(token -> !SLUG.matcher(token).matches())
        .forEach(this::add);
  }

  /** Adds what is secret in a cookie or an item of storage: all of it, if its name says so. */
  void addNamed(String name, String value) {
    String bare = value.replaceAll("^\"?(Bearer )?|\"$", "");
    if (SECRET_NAME.matcher(name).matches()
        && bare.matches("(?!eyJ.*\\.eyJ)[\\w+/=%.~:|$!*-]{12,}")) {
      add(bare);
    }
    addTokens(value);
    addFields(value);
  }

  /** Adds the values in JSON whose names say that they are credentials. */
  void addFields(String json) {
    SECRET_FIELD
        .matcher(json)
        .results()
        .map(field -> field.group(1).replace("\\/", "/"))
        .filter(value -> !value.matches("\\p{Lu}?\\p{Ll}{1,24}") && !SLUG.matcher(value).matches())
        .forEach(
            value -> {
              if (value.startsWith("eyJ") && value.contains(".eyJ")) {
                addTokens(value);
              } else {
                add(value);
              }
            });
  }

  /**
   * Undoes {@link #scrub} in a part of a request to the site itself.
   *
   * @param text whose characters are bytes
   * @param encoded whether it is an address, or a form that is encoded as one
   */
  String restore(String text, boolean encoded) {
    String whole = text;
    for (Map.Entry<String, String> secret : originals.entrySet()) {
      String placeholder = secret.getKey();
      if (encoded) {
        whole =
            whole.replace(
                URLEncoder.encode(placeholder, UTF_8), URLEncoder.encode(secret.getValue(), UTF_8));
      }
      whole = whole.replace(placeholder, new String(secret.getValue().getBytes(UTF_8), ISO_8859_1));
    }
    return whole;
  }

  String scrub(String text) {
    return new String(scrub(text.getBytes(UTF_8)), UTF_8);
  }

  byte[] scrub(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    for (Map.Entry<String, String> secret : placeholders.entrySet()) {
      text = text.replace(secret.getKey(), secret.getValue());
    }
    return text.getBytes(ISO_8859_1);
  }

  Map<String, String> scrub(Map<String, String> values) {
    Map<String, String> clean = new TreeMap<>();
    values.forEach((name, value) -> clean.put(scrub(name), scrub(value)));
    return clean;
  }
}
