package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What came of pasting into a step that may take a secret.
 *
 * @param signing whether the step is a part of signing in
 * @param boxes the fields that take one character
 * @param spread whether a code that was pasted into the first box filled them; null if not tried
 * @param controls the captions of the links and buttons around the step
 * @param buttons the captions of its buttons, but for its sender and those on its fields
 * @param challenge a picture or an embedded widget among its fields
 */
public record Pasting(
    boolean signing,
    List<Integer> boxes,
    @Nullable Boolean spread,
    List<Paste> pastes,
    List<String> controls,
    List<String> buttons,
    @Nullable Element challenge) {

  /** A paste into one field, and whether the page cancels Ctrl+V and then the context menu. */
  public record Paste(int field, boolean arrives, boolean keysBlocked, boolean menuBlocked) {}
}
