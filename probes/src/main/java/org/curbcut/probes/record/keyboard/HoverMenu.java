package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Controls that appeared under the pointer.
 *
 * @param unlinked those of them whose destination no reachable link shares
 * @param opensByKey whether a key showed those too
 */
public record HoverMenu(Trigger trigger, List<Member> unlinked, boolean opensByKey) {
  /**
   * Something to point at.
   *
   * @param stops the Tab stops in and around it
   * @param widgetStop the Tab stop of the composite widget that it is a member of
   * @param destination where it leads, if it is a link
   */
  public record Trigger(
      Element element,
      List<String> stops,
      @Nullable String widgetStop,
      @Nullable String destination) {}

  public record Member(String selector, String text, @Nullable String destination) {}
}
