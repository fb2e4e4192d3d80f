package org.curbcut.crawl;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.page.Addresses;

/**
 * Tells by their words the addresses and names that seem to sign out or to change something. A
 * signed-in user has more to lose, so {@code signedIn} makes more of them count.
 */
final class Actions {
  /** A longer text is taken for a title, unless it begins or ends with its verb. */
  private static final int SHORT = 4;

  private static final int LONG = 6;
  private static final Pattern COMMAND =
      Pattern.compile("(?i)(action|act|do|op|cmd|command|task|method)=.*");
  private static final Pattern NAMES_A_RECORD = Pattern.compile("(?i).*(/\\d+/[^/]|[?&]\\w*id=).*");
  private static final Pattern EXTENSION = Pattern.compile("\\.\\w{2,6}$");

  private Actions() {}

  static boolean inName(String name, boolean signedIn) {
    List<String> words = LinkWords.split(name);
    return hasVerb(words, signedIn) || (signedIn && mayBeCommand(words));
  }

  static boolean inAddress(String url, boolean signedIn) {
    List<String> segments = segments(url);
    List<String> pairs = pairs(url);
    boolean ofRecord = NAMES_A_RECORD.matcher(Addresses.local(url)).matches();
    for (String segment : segments) {
      List<String> words = LinkWords.split(segment);
      // "/archive" is a page, and "/posts/4/archive" is not.
      boolean commands =
          signedIn
              ? (ofRecord || segments.size() > 1 || words.size() > 1)
                  && words.size() <= SHORT
                  && mayBeCommand(words)
              : ofRecord && LinkWords.MAY_ACT.areAllOf(words);
      if (commands || hasVerb(words, signedIn)) {
        return true;
      }
    }
    return pairs.stream().anyMatch(pair -> inPair(pair, signedIn));
  }

  private static boolean inPair(String pair, boolean signedIn) {
    String[] parts = pair.split("=", 2);
    List<String> key = LinkWords.split(parts[0]);
    // An address to return to is judged when a redirect leads there.
    boolean returns =
        pair.matches("(?is)(next|return\\w*|redirect\\w*|continue|back\\w*)=(/|http).*");
    String value = parts.length < 2 || returns ? "" : parts[1];
    return hasVerb(key, signedIn)
        || (signedIn
            && LinkWords.MAY_ACT.areAllOf(key)
            && value.matches("\\d+|true")
            && !pair.matches("(start|empty|flag)=.*"))
        || Stream.of(value.split("/", -1))
            .map(LinkWords::split)
            .anyMatch(
                words ->
                    hasVerb(words, signedIn)
                        || (COMMAND.matcher(pair).matches() && mayBeCommand(words)));
  }

  /** Whether a name, or a part of an address, says "sign out". */
  static boolean signsOut(String text) {
    List<String> words = LinkWords.split(text);
    return LinkWords.count(words) <= SHORT && LinkWords.SIGN_OUT.areIn(words);
  }

  /** Whether the path ends in nothing but a verb, which the address of a page's data does not. */
  static boolean endsInVerb(String url) {
    List<String> segments = segments(url);
    List<String> last =
        LinkWords.split(segments.isEmpty() ? "" : segments.get(segments.size() - 1));
    return LinkWords.ACTS.areAllOf(last) || LinkWords.SIGN_OUT.areAllOf(last);
  }

  private static boolean hasVerb(List<String> words, boolean signedIn) {
    int last = words.size() - 1;
    int length = LinkWords.count(words);
    if (isVerbAt(words, 0) || (length <= 2 && LinkWords.ABBREVIATED.beginAt(words, 0))) {
      return signedIn || length <= LONG;
    }
    if (LinkWords.ASKS.beginAt(words, 0) || LinkWords.TOPIC.beginAt(words, last)) {
      return false;
    }
    return (signedIn || length <= SHORT)
        ? (LinkWords.ACTS.areIn(words) || LinkWords.SIGN_OUT.areIn(words))
        : (length <= LONG && isVerbAt(words, last));
  }

  private static boolean isVerbAt(List<String> words, int index) {
    return LinkWords.ACTS.beginAt(words, index) || LinkWords.SIGN_OUT.beginAt(words, index);
  }

  /** A command has its verb first or, as in German and Turkish, last. */
  private static boolean mayBeCommand(List<String> words) {
    return (LinkWords.MAY_ACT.beginAt(words, 0) && !LinkWords.OF.beginAt(words, 1))
        || (words.size() <= SHORT && LinkWords.MAY_ACT.beginAt(words, words.size() - 1));
  }

  /** Those of the path, and of a route in the fragment. */
  private static List<String> segments(String url) {
    String route = Addresses.fragment(Addresses.local(url));
    return Stream.of(Links.decoded(Addresses.path(url) + route).split("[/#;!?&=]", -1))
        .map(
            segment ->
                EXTENSION
                    .matcher(segment)
                    .replaceFirst(
                        ending -> isVerbAt(LinkWords.split(ending.group()), 0) ? "$0" : ""))
        .filter(segment -> !segment.isEmpty())
        .toList();
  }

  private static List<String> pairs(String url) {
    return Links.pairs(Addresses.canonical(url)).stream().map(Links::decoded).toList();
  }
}
