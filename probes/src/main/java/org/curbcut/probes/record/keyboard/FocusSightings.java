package org.curbcut.probes.record.keyboard;

import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What was seen as each stop first received focus.
 *
 * @param presses by name, the presses of Tab that led to each stop before the first obstacle
 * @param orders one for each frame
 * @param whole whether Tab could be brought to every control
 */
public record FocusSightings(
    List<Arrival> arrivals,
    List<Indicator> indicators,
    List<Cover> covers,
    @Nullable Blocked blocked,
    List<TabOrder> orders,
    Map<String, Integer> presses,
    boolean whole) {
  public static final FocusSightings NONE =
      new FocusSightings(List.of(), List.of(), List.of(), null, List.of(), Map.of(), true);

  /** A stop received focus. */
  public record Arrival(Element element, @Nullable ContextChange change) {}

  /**
   * What the page then did.
   *
   * @param deed in words that can follow "the page"
   * @param caused it happened during the focus event, or again when that was repeated
   * @param inPlace only content changed, which may or may not change what the page means
   */
  public record ContextChange(String deed, boolean caused, boolean dropsFocus, boolean inPlace) {}

  /**
   * All of a focused element lay under an opaque layer, after Tab or Shift+Tab.
   *
   * @param panel the opaque part, if a backdrop only dims the rest of a page that scrolls
   */
  public record Cover(
      Element element,
      String layer,
      String position,
      @Nullable String panel,
      int scrolled,
      boolean backward) {}

  /** Tab went to a stop, named in words, behind a dialog that blocks the page. */
  public record Blocked(Element dialog, String stop) {}
}
