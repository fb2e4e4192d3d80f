package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What came of pasting into a step that takes a secret.
 *
 * @param signing whether the step is a part of signing in
 * @param someCharacters the words by which it asks for single characters of a secret
 * @param boxes the fields that take one character
 * @param spread whether a code that was pasted into the first box filled them; null if not tried
 * @param controls the captions of the links and buttons around the step
 * @param challenge an element whose markup is that of a CAPTCHA
 */
public record Pasting(
    boolean signing,
    @Nullable String someCharacters,
    List<Integer> boxes,
    @Nullable Boolean spread,
    List<Paste> pastes,
    List<String> controls,
    @Nullable Element challenge) {

  /** A paste into one field, and whether the page cancels Ctrl+V and then the context menu. */
  public record Paste(int field, boolean arrives, boolean keysBlocked, boolean menuBlocked) {}
}
