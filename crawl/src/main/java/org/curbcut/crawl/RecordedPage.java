package org.curbcut.crawl;

import org.curbcut.core.page.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * A live page, recorded.
 *
 * @param fault why it cannot be audited, which its rows will say; null if it can
 * @param html false if the address leads to something that is no page
 * @param denied whether the site refused it, or asked to sign in
 * @param heldRedirect where it leads on to, if that seems to act and was not requested
 */
record RecordedPage(
    Snapshot snapshot,
    @Nullable String fault,
    boolean html,
    PageSummary summary,
    boolean denied,
    @Nullable String heldRedirect) {

  RecordedPage(Snapshot snapshot, @Nullable String fault, boolean html, PageSummary summary) {
    this(snapshot, fault, html, summary, false, null);
  }

  RecordedPage asDenied() {
    return new RecordedPage(snapshot, fault, html, summary, true, heldRedirect);
  }

  RecordedPage leadingTo(@Nullable String held) {
    return new RecordedPage(snapshot, fault, html, summary, denied, held);
  }
}
