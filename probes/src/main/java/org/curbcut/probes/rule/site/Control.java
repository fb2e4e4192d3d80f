package org.curbcut.probes.rule.site;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;

/**
 * A link or button of an {@link Outline}.
 *
 * @param url where a link leads; empty for a button, or a link within its page
 * @param job equal for controls that do the same, on whichever page; empty if that is not known
 * @param menu the selector of the block of navigation that it is in; empty if none
 * @param place {@code before}, {@code in} or {@code after} the main content; empty if that is not
 *     marked
 * @param help whether its markup shows that it offers help or a way to reach someone
 */
record Control(
    Element element, String name, String url, String job, String menu, String place, boolean help) {
  /** The job of a link to a saved page begins so, and goes on with that page's document. */
  static final String PAGE = "page ";

  /** The job of a button that submits a search. */
  static final String SEARCH = "search";

  private static final Pattern LINK = Pattern.compile("(?i)<a(rea)?\\s");

  /**
   * This control with its job, if it is a link: pages at different depths spell one address
   * differently.
   */
  Control resolved(Tab tab) {
    if (url.isEmpty()) {
      return this;
    }
    String tail = url.replaceFirst("^[^?#]*", "");
    String target =
        tab.linked(url)
            .map(page -> PAGE + page.identity() + (page.address() == null ? tail : ""))
            .orElseGet(() -> tab.targetOf(url));
    return new Control(element, name, url, target, menu, place, help);
  }

  /** Equal for controls that do the same on the same side of the content. */
  String slot() {
    return place + " " + job;
  }

  boolean isButton() {
    return url.isEmpty() && !LINK.matcher(element.html()).lookingAt();
  }

  boolean leadsTo(Outline page) {
    return job.startsWith(PAGE) && job.startsWith(page.document(), PAGE.length());
  }

  /** For a fact that lists controls, which a judge may cite. */
  Map<String, String> cited() {
    return new TreeMap<>(Map.of("name", name, "selector", element.selector()));
  }

  /** For a message. */
  String quoted() {
    return name.isEmpty() ? "an unnamed control" : "“" + name + "”";
  }
}
