package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What followed an action.
 *
 * @param alerts the texts of alert()
 * @param successAlert whether one of those has the words of a success
 * @param questions the texts of {@code confirm} and {@code prompt}
 * @param left how the page tried to leave, as words that follow "it"; empty if it stayed
 * @param requests the methods of its requests
 * @param focus the selector of the element that focus moved to
 * @param route the path that a script changed the address to
 * @param progress a spinner or progress bar that appeared or moved
 * @param progressLive whether that is in a live region
 */
public record FormEffect(
    List<FormMessage> messages,
    List<String> alerts,
    boolean successAlert,
    List<String> questions,
    String left,
    List<String> requests,
    @Nullable String focus,
    boolean dialog,
    @Nullable String route,
    @Nullable Element progress,
    boolean progressLive) {
  public boolean hasLeft() {
    return !left.isEmpty();
  }
}
