package org.curbcut.core.evidence;

import java.util.List;

/**
 * Why a page was not seen as its visitors see it. No gate passes on such a page.
 *
 * @param cause sentences, which may quote the page's scripts
 * @param remedy what the user can do, in sentences
 * @param targets for a page that holds nothing but a redirect, the {@link
 *     org.curbcut.core.page.Snapshot#identity} of each page that it may lead to
 */
public record Unseen(Kind kind, String cause, String remedy, List<String> targets) {
  /** What was not seen. */
  public enum Kind {
    /** Its content never rendered. */
    CONTENT,
    /** It leads elsewhere as it loads. */
    REDIRECT,
    /** It rendered without scripts or style sheets that matter. */
    FILES
  }

  public Unseen(Kind kind, String cause, String remedy) {
    this(kind, cause, remedy, List.of());
  }

  /** Whether no criterion can pass. A missing file leaves a gap only where it could matter. */
  public boolean isTotal() {
    return kind != Kind.FILES;
  }
}
