package org.curbcut.report.findings;

import org.curbcut.core.evidence.Unseen;

/**
 * A page that was not seen as its visitors see it, and so keeps a gate from passing.
 *
 * @param page as the user wrote it
 */
public record UnseenPage(String page, Unseen.Kind kind, String cause, String remedy) {
  /** The cause and the remedy. */
  public String words() {
    return cause + " " + remedy;
  }
}
