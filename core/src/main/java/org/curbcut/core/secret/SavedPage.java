package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.page.WebFiles;
import org.curbcut.core.secret.Replacements.Match;

/**
 * A page's file, which may have been saved from a session. The same file always gets the same
 * placeholders, so whoever still has it can put its tokens back.
 */
public final class SavedPage {
  private final Secrets secrets = Secrets.repeatable();
  private final String text;
  private final List<Match> matches;

  public SavedPage(byte[] content) {
    secrets.add(PageTokens.ofSavedPage().read("text/html", content));
    ContentHashes.follow(secrets, "text/html", content);
    text = new String(content, ISO_8859_1);
    matches = secrets.matches(text);
  }

  /**
   * A page, a script or JSON without its tokens, and any other file as it is. A library may be
   * checked against a hash, so a script loses only what can be nothing but a session's token.
   */
  public static byte[] fileWithoutTokens(String path, byte[] content) {
    if (WebFiles.isPage(path)) {
      return new SavedPage(content).withoutTokens();
    }
    String type = WebFiles.mediaType(path).orElse("");
    if (!type.contains("script") && !type.contains("json")) {
      return content;
    }
    Secrets own = Secrets.repeatable();
    PageTokens.ofSavedPage().read(type, content).foundOfSession().forEach(own::add);
    return own.scrub(content);
  }

  public boolean hasTokens() {
    return !matches.isEmpty();
  }

  /** Whether it has tokens, or had them before it was stored. */
  public boolean hasOrHadTokens() {
    return hasTokens() || Secrets.PLACEHOLDER.matcher(Utf16.narrow(text)).find();
  }

  /** The file with placeholders for its tokens, and all other bytes as they were. */
  public byte[] withoutTokens() {
    return Replacements.apply(text, matches).getBytes(ISO_8859_1);
  }

  /** Other content, with this page's tokens replaced alike. */
  public byte[] scrub(byte[] other) {
    return secrets.scrub(other);
  }

  /** Undoes {@link #withoutTokens} in an edited copy. Each token is spelt as it was in its turn. */
  public byte[] restore(byte[] edited) {
    Map<String, Deque<String>> spellings = new HashMap<>();
    Replacements placeholders = new Replacements();
    for (Match match : matches) {
      placeholders.put(match.replacement(), match.replacement());
      spellings
          .computeIfAbsent(match.replacement(), key -> new ArrayDeque<>())
          .add(text.substring(match.start(), match.end()));
    }
    String copy = new String(edited, ISO_8859_1);
    List<Match> back =
        placeholders.in(copy).stream()
            .map(found -> new Match(found.start(), found.end(), next(spellings, found)))
            .toList();
    return Replacements.apply(copy, back).getBytes(ISO_8859_1);
  }

  private static String next(Map<String, Deque<String>> spellings, Match found) {
    Deque<String> left = requireNonNull(spellings.get(found.replacement()));
    return left.size() > 1 ? left.pop() : left.getFirst();
  }
}
