package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.curbcut.core.Hashes;
import org.curbcut.core.secret.Replacements.Match;
import org.jspecify.annotations.Nullable;

/**
 * Credentials that a visit has used or received. Each is replaced wherever a site repeats it. For
 * one thread at a time.
 */
public final class Secrets {
  /** The word that placeholders start with. A short one has only the start of it. */
  static final String REDACTED = "redacted";

  /** Matches what stands for a secret. Its digits differ from session to session. */
  public static final Pattern PLACEHOLDER =
      Pattern.compile("(?:r|%72)eda(?:c(?:t(?:ed?)?)?)?\\d{4,}+");

  private static final int MIN_PLACEHOLDER = 8;
  private static final int MAX_ENCODED = 256;

  /** Replacing a short or ordinary word everywhere would wreck the page. */
  private static final Pattern ORDINARY = Pattern.compile("(?s).{0,5}|[a-z]{6,10}");

  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern KEY = Pattern.compile("(?=.*[a-z])(?=.*[\\dA-Z])[\\w+/=.:|~-]{12,}");

  /** Values that say how a site should look or behave, and that its code is full of. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?is).{0,2}|true|false|null|none|yes|off|auto|string|object|number|function|redacted(-\\d+)?");

  private static final Pattern PARAMETER = Pattern.compile("[?&;#]([^?&;#=\\s]++)=([^&#\\s]++)");

  private final String salt;
  private final Replacements replacements = new Replacements();

  /** By secret, its placeholder. */
  private final Map<String, String> placeholders = new HashMap<>();

  /** By a spelling with percent signs that a cookie has, the placeholder for just that spelling. */
  private final Map<String, String> escaped = new HashMap<>();

  /** By placeholder, what it stands for. */
  private final Map<String, String> originals = new HashMap<>();

  private int drawn;

  /** No page can guess these placeholders, and so have {@link #restore} fill in a secret. */
  public Secrets() {
    this(UUID.randomUUID().toString());
  }

  private Secrets(String salt) {
    this.salt = salt;
  }

  /** Secrets whose placeholders follow from the order in which they are added. */
  public static Secrets repeatable() {
    return new Secrets("");
  }

  /** An address with no secret in it, for a message. */
  public static String hiddenIn(String url) {
    Secrets secrets = new Secrets();
    secrets.addAddress(url);
    return secrets.scrubWith(REDACTED, url);
  }

  /** The text with this word for each secret. What only looks like a placeholder stays. */
  String scrubWith(String word, String text) {
    return PLACEHOLDER
        .matcher(scrub(text))
        .replaceAll(
            found ->
                (originals.containsKey(found.group()) || !text.contains(found.group()))
                    ? word
                    : "$0");
  }

  /** Adds a value that may be a credential, unless it is too like a word. */
  public void add(String secret) {
    if (ORDINARY.matcher(secret).matches() || placeholders.containsKey(secret)) {
      return;
    }
    String decoded = decoded(secret);
    if (decoded == null) {
      register(secret);
      return;
    }
    register(decoded);
    // A script that decodes the one placeholder gets the other.
    String spelt = "%72" + placeholder(decoded).substring(1);
    escaped.put(secret, spelt);
    originals.put(spelt, secret);
  }

  /** Adds the tokens that were found in a page's files. */
  public void add(PageTokens tokens) {
    tokens.found().forEach(this::add);
  }

  /** Adds what is surely a credential. One that is like a word is replaced as a whole value. */
  public void addPassword(String secret) {
    if (SETTING.matcher(secret).matches()) {
      return;
    }
    if (ORDINARY.matcher(secret).matches()) {
      replacements.putWord(Unescaped.bytesOf(secret), placeholder(secret));
    } else {
      add(secret);
    }
  }

  /** Adds a value that the user gave. Its name decides whether a mere word is a credential. */
  public void addGiven(String name, String value) {
    if (TokenNames.isSecret(name) || TokenNames.isSignature(name)) {
      addPassword(value);
    } else {
      add(value);
    }
  }

  /** Adds the credentials in an address that the user named. */
  public void addAddress(String url) {
    add(PageTokens.ofLivePage().readAddress(url));
    PARAMETER
        .matcher(url)
        .results()
        .filter(
            found ->
                TokenNames.isSecret(found.group(1))
                    || (found.group(1).equals("key") && found.group(2).matches(".*\\d.*")))
        .map(
            found ->
                new String(
                    Unescaped.plain(Unescaped.bytesOf(found.group(2))).getBytes(ISO_8859_1), UTF_8))
        .forEach(this::addPassword);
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

  /** It is as long as the secret, since some formats count their characters. */
  private String placeholder(String secret) {
    String placeholder = placeholders.get(secret);
    if (placeholder != null) {
      return placeholder;
    }
    int length = Math.max(MIN_PLACEHOLDER, secret.length());
    do {
      drawn++;
      String digits = new BigInteger(Hashes.of(salt, String.valueOf(drawn)), 16).toString();
      String word = REDACTED.substring(0, Math.min(REDACTED.length(), length / 2));
      placeholder = (word + digits.substring(1) + "0".repeat(length)).substring(0, length);
      // Should short placeholders run out, a longer one will do.
      length += originals.containsKey(placeholder) ? 1 : 0;
    } while (originals.containsKey(placeholder));
    placeholders.put(secret, placeholder);
    originals.put(placeholder, secret);
    return placeholder;
  }

  private void register(String secret) {
    String placeholder = placeholder(secret);
    replacements.put(Unescaped.bytesOf(secret), placeholder);
    replacements.put(Unescaped.bytesOf(secret.replace(' ', '+')), placeholder);
    if (secret.length() <= MAX_ENCODED) {
      replacements.put(base64(secret), base64(placeholder));
      originals.put(base64(placeholder), base64(secret));
    }
  }

  private static String base64(String text) {
    return Base64.getEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  /** Has a value that is no secret replaced by another. */
  void replaceToo(String value, String replacement) {
    replacements.put(value, replacement);
  }

  /** Adds what looks like a key in a header, a cookie or storage. */
  public void addTokens(String value) {
    BrowserKeys.byShape(value).forEach(this::add);
  }

  /** Adds what is secret in a cookie or an item of storage. */
  public void addNamed(String name, String value) {
    BrowserKeys.inItem(name, value).forEach(this::add);
  }

  /** Adds the values in JSON whose names say that they are credentials. */
  public void addFields(String json) {
    BrowserKeys.inJson(json).forEach(this::add);
  }

  /**
   * Undoes {@link #scrub} in a part of a request to the site itself.
   *
   * @param text whose characters are bytes
   * @param encoded whether it is an address, or a form that is encoded as one
   */
  public String restore(String text, boolean encoded) {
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

  public String scrub(String text) {
    return new String(scrub(text.getBytes(UTF_8)), UTF_8);
  }

  public byte[] scrub(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    List<Match> matches = matches(text);
    return matches.isEmpty() ? bytes : Replacements.apply(text, matches).getBytes(ISO_8859_1);
  }

  /** Each character of {@code bytes} is a byte of a file. */
  List<Match> matches(String bytes) {
    String text = Utf16.narrow(bytes);
    return replacements.in(text).stream()
        .map(
            match ->
                new Match(
                    match.start(),
                    match.end(),
                    escaped.getOrDefault(
                        text.substring(match.start(), match.end()), match.replacement())))
        .map(match -> Utf16.widen(match, bytes))
        .toList();
  }

  /** A name that is a mere word stays, even if it is the password. */
  public Map<String, String> scrub(Map<String, String> values) {
    Map<String, String> clean = new TreeMap<>();
    values.forEach(
        (name, value) ->
            clean.put(ORDINARY.matcher(name).matches() ? name : scrub(name), scrub(value)));
    return clean;
  }
}
