package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Where Tab went against the layout of one frame.
 *
 * @param first the first stop that can be seen
 * @param returns steps on which tabindex made Tab come back to a group of fields that it had left
 */
public record TabOrder(
    int visibleStops,
    @Nullable Element first,
    List<Indexed> indexed,
    List<Styled> styled,
    List<Climb> climbs,
    List<Step> returns) {
  /** One press of Tab, to an element that is stop number {@code position}. */
  public record Step(
      Element element, String from, String fromLabel, String toLabel, int position) {}

  /**
   * A step back that tabindex causes.
   *
   * @param tearsGroup Tab leaves a group here, and must come back for the rest
   */
  public record Indexed(
      Step step, int tabindex, boolean tearsGroup, boolean toIndexed, boolean inGroup) {}

  /**
   * The steps back within one container, where Tab follows the markup.
   *
   * @param step the first of them
   * @param cause the styling that draws the stops against their order
   * @param stopsLeft how many stops the child that the first step leaves has
   * @param peers how many of the container's children have stops
   * @param stacked the child that it enters lies wholly above
   */
  public record Styled(
      Step step,
      @Nullable Step betweenFields,
      int count,
      @Nullable String cause,
      int stopsLeft,
      int stopsEntered,
      int peers,
      boolean inGroup,
      boolean stacked) {}

  /** A step up to the next column of fields, with the places of the fields and texts around. */
  public record Climb(Step step, List<String> tabOrder, List<String> texts) {}
}
