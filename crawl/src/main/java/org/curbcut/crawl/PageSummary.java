package org.curbcut.crawl;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.page.Addresses;

/**
 * What {@code summary.js} reads on a live page.
 *
 * @param content equal for two addresses of one page
 * @param features the kinds of content that make a page a template of its own
 * @param shapes the kinds of element, each with the kind of its parent
 */
record PageSummary(
    String url,
    boolean empty,
    boolean asksPassword,
    boolean titledSignIn,
    boolean saysSignIn,
    String content,
    Set<String> features,
    Set<String> shapes,
    List<Links.Link> links) {

  static final PageSummary NOTHING =
      new PageSummary("", true, false, false, false, "", Set.of(), Set.of(), List.of());

  /** Why this is not the page that was asked for; empty if it is. */
  Optional<String> fault(String asked, boolean signedIn) {
    boolean moved = !Addresses.canonical(url).equals(Addresses.canonical(asked));
    boolean signInPage =
        moved
            ? Links.signsIn(url) || (asksPassword && saysSignIn && (signedIn || titledSignIn))
            : signedIn && asksPassword && saysSignIn;
    if (signInPage && !Links.signsIn(asked)) {
      return Optional.of(
          (moved
                  ? "It led to the sign-in page " + url.split("\\?", 2)[0]
                  : "It shows a sign-in form")
              + (signedIn
                  ? ", so the sign-in failed or has ended."
                  : ". Sign in with --steps, --storage-state, --cookie or --header."));
    }
    return empty
        ? Optional.of("It is an empty shell: its content never appeared.")
        : Optional.empty();
  }
}
