package org.curbcut.probes.record.keyboard;

import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Where a key left focus.
 *
 * @param dropped the element received focus and let it go, so that nothing has it
 * @param untouched no element received focus, and the page did not cancel the key
 * @param recalled focus had left the page, and a script fetched it back
 * @param embedded it is a frame or plug-in, and nothing that we can see in it has focus
 * @param operable it is a control, and not merely focusable
 * @param button Enter on it may change the page
 */
public record Stop(
    Element element,
    boolean dropped,
    boolean untouched,
    boolean recalled,
    boolean embedded,
    boolean operable,
    boolean button,
    boolean field,
    boolean inDialog,
    @Nullable String destination) {

  public String name() {
    return element.selector();
  }
}
