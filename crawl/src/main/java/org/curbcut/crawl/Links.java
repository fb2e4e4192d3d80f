package org.curbcut.crawl;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.WebFiles;

/** Tells the links that lead to a page from those that do something. */
final class Links {
  private static final String SIGN_OUT =
      "(log|sign)[ _.-]?(out|off)|end[_-]?session|abmelden|ausloggen|d[eé]connexion|(se"
          + " )?d[eé]connecter|cerrar[ _-]?sesi[oó]n|uitloggen";
  private static final String VERBS =
      "delete|remove|destroy|unsubscribe|cancel|revoke|deactivate|purge|trash|erase|approve|reject|add["
          + " _-]to[ _-](cart|basket)|supprimer|l[oö]e?schen|eliminar";

  /** A verb alone, or with one or two words; a longer slug is an article. */
  private static final Pattern ACTING_PART =
      Pattern.compile(
          "(?iu)(\\w+[_-])?("
              + SIGN_OUT
              + ")([_.-]?\\w+)?|("
              + VERBS
              + ")((?-i:[A-Z])\\w*|([_.-]\\w+){0,2})");

  private static final Pattern ACTING_TEXT =
      Pattern.compile("(?iu)\\W*(" + SIGN_OUT + "|" + VERBS + ")\\b(\\W+\\w+){0,2}\\W*");
  private static final Pattern SIGN_IN =
      Pattern.compile(
          "(?i)(^|[/.#_-])((log|sign)[_-]?(in|on)|sso|o?auth2?|authori[sz]e|authenticate|saml|sessions?/new|connexion|anmelden)($|[/.?_-])");
  private static final Pattern FILE =
      Pattern.compile(
          "(?i).*\\.(pdf|zip|gz|tgz|tar|rar|7z|exe|msi|dmg|apk|docx?|xlsx?|pptx?|od[tsp]|csv|ics|epub|rss|atom)");

  /**
   * A link as a page has it. {@code scripted} is set if its markup asks for a method or a
   * confirmation.
   */
  record Link(String url, String text, boolean scripted, boolean download) {}

  private Links() {}

  /** Whether a request for this address may sign out or change something. */
  static boolean acts(String url) {
    return Stream.of(Addresses.local(url).split("[/?&=#;]", -1))
        .anyMatch(part -> ACTING_PART.matcher(part).matches());
  }

  static boolean acts(Link link) {
    return link.scripted() || acts(link.url()) || ACTING_TEXT.matcher(link.text()).matches();
  }

  static boolean isFile(Link link) {
    String path = Addresses.withoutQuery(Addresses.local(link.url()));
    return link.download()
        || FILE.matcher(path).matches()
        || (WebFiles.mediaType(path).isPresent() && !WebFiles.isPage(path));
  }

  /** Whether the address is of the kind that sign-in pages have. */
  static boolean signsIn(String url) {
    return SIGN_IN.matcher(Addresses.withoutQuery(url) + Addresses.fragment(url)).find();
  }

  /** Whether a path fits a pattern in which {@code *} stands for anything. */
  static boolean matches(String pattern, String path) {
    return path.matches(
        Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")));
  }
}
